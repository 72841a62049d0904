// Documents, drafts and history, without a browser. tests/page/documents.test.js has what needs one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeFragment, encodeFragment, encodeSource } from "../../wasm/api/permalink.js";
import { asShown } from "../../web/share/offer.js";
import { DEFAULT_STATE } from "../../web/state/store.js";
import { fragmentOf } from "../share/links.js";
import { readFixture } from "../support/nextuse.js";
import { Browser, EXAMPLES, kernel } from "./tabs.js";

const [P, A, B] = ["p", "a", "b"].map((name) => kernel(name));
const LOG = readFixture("samples/amdgpu-dump-two-passes.txt");
const X86 = readFixture("samples/x86_64-ssa.mir");

const holds = (tab, wanted) => assert.deepEqual(tab.state, { ...tab.state, ...wanted });
const mains = async (tab) => (await tab.drafts()).map(({ mir }) => mir).sort();

async function tabWith(text, choices = {}, browser = new Browser()) {
  const tab = await browser.open();
  tab.paste(text);
  await tab.settle();
  tab.choose(choices);
  return tab.settle();
}

async function pasted(tab, text) {
  tab.paste(text);
  return (await tab.settle()).state;
}

const SECOND_TABS = {
  "opens the site": (first) => first.browser.open(),
  "opens its link": async (first) => first.browser.open(encodeFragment(await first.share())),
  "is a duplicate": (first) => first.browser.duplicate(first),
};
for (const [how, open] of Object.entries(SECOND_TABS))
  test(`each tab keeps its own text when the second ${how}`, async () => {
    const first = await tabWith(P);
    const second = await open(first);
    first.type("# first\n");
    holds(await second.reload(), { mir: P });
    second.type("# second\n");
    holds(await first.reload(), { mir: `${P}# first\n` });
    holds(await second.reload(), { mir: `${P}# second\n` });
    assert.deepEqual(await mains(first), [`${P}# first\n`, `${P}# second\n`]);
  });

test("undoing and redoing pastes makes one draft for each text", async () => {
  const tab = await tabWith(P);
  tab.paste(A);
  for (let i = 0; i < 10; i++) {
    tab.paste(B);
    tab.undo();
  }
  while (tab.undos.length) tab.undo();
  holds(tab, EXAMPLES[0].state);
  assert.deepEqual(await mains(tab), [A, B, P]);
});

test("opening a link, going back and typing stays one draft", async () => {
  const tab = await tabWith(P);
  for (let i = 0; i < 20; i++) {
    tab.follow(encodeFragment({ mir: A }));
    (await tab.settle()).go(-1);
    (await tab.settle()).type("#");
  }
  assert.deepEqual(await mains(tab), [P + "#".repeat(20)]);
});

test("no draft is pushed out, and one that was deleted says so", async () => {
  const first = await tabWith(P);
  const [{ id, digest }] = first.documents.drafts.list;
  const second = await first.browser.open();
  for (let i = 0; i < 120; i++) second.paste(kernel(`k${i}`));
  assert.equal((await second.drafts()).length, 121);
  await second.documents.deleteDraft(digest);
  assert.ok(!(await mains(second)).includes(P));
  await second.documents.openDraft(id);
  assert.match(second.documents.message.text, /has been deleted/);
  holds(second, { mir: kernel("k119") });

  first.choose({ line: 7 });
  assert.ok(!(await mains(first)).includes(P), "a click in a tab that shows it does not bring it back");
  first.type("# mine\n");
  assert.ok((await mains(first)).includes(`${P}# mine\n`));
});

test("drafts that differ only in source or settings are both listed, and told apart", async () => {
  const first = await tabWith(P);
  const second = await first.browser.open();
  second.choose({ sources: { "k.py": "x" }, lds: 1024 });
  await second.settle();
  first.choose({ line: 7 });
  const { documents } = await first.settle();
  assert.deepEqual(documents.drafts.list.map(({ title }) => title).sort(), ["p", "p, with source, LDS 1024"]);
  await documents.openDraft(documents.drafts.list.find(({ title }) => title !== "p").id);
  holds(first, { sources: { "k.py": "x" }, lds: 1024 });
});

test("the database holds no text but the drafts'", async () => {
  const tab = await tabWith(P, { other: A });
  for (const character of "# typing") tab.type(character);
  await tab.settle();
  const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await outcome(tab.browser.indexedDB.open("nextuse"));
  const texts = await outcome(database.transaction("texts").objectStore("texts").getAll());
  assert.deepEqual(texts.sort(), [A, `${P}# typing`]);
});

test("with storage switched off the page works, and says that nothing is saved", async () => {
  const browser = Object.assign(new Browser(), { indexedDB: undefined });
  const tab = await tabWith(P, {}, browser);
  assert.ok(tab.documents.drafts.failed);
  tab.paste(A);
  tab.go(-1);
  holds(await tab.settle(), { mir: P });
});

test("Back changes the view, and never undoes typing, also after Share", async () => {
  for (const shares of [false, true]) {
    const tab = await tabWith(P);
    tab.type("# one\n");
    if (shares) await tab.share();
    tab.choose({ view: "matrix" });
    tab.type("# two\n");
    tab.go(-1);
    holds(await tab.settle(), { mir: `${P}# one\n# two\n`, view: "table" });
    assert.equal(tab.fragment, "");
  }
});

test("two steps back from an edited link, a reload gives the draft", async () => {
  const tab = await tabWith(P);
  tab.follow(encodeFragment({ mir: A }));
  (await tab.settle()).type("# mine\n");
  tab.go(-2);
  holds(await (await tab.settle()).reload(), { mir: P });
  tab.go(2);
  holds(await tab.settle(), { mir: `${A}# mine\n` });
});

test("an edit to the one-file HTML survives a reload, and a new tab shows the file", async () => {
  const browser = new Browser({ examples: EXAMPLES, resumes: false });
  const tab = await browser.open();
  tab.type("# mine\n");
  holds(await tab.reload(), { mir: `${EXAMPLES[0].state.mir}# mine\n` });
  holds(await browser.open(), EXAMPLES[0].state);
});

test("all that was chosen returns after a reload, in a new tab, and from the list", async () => {
  const choices = { function: "a", model: "exact", line: 17, register: "%0", budget: { vgpr: 1 }, other: B };
  const tab = await tabWith(P + A, choices);
  const [{ id }] = tab.documents.drafts.list;
  holds(await tab.reload(), choices);
  holds(await tab.browser.open(), choices);
  await pasted(tab, B);
  await tab.documents.openDraft(id);
  holds(tab, choices);
});

test("a served file is read again on a reload, and keeps its choices and its second text", async () => {
  const browser = new Browser();
  browser.files.set("k.mir", P);
  const tab = await browser.open(encodeSource("k.mir", { view: "matrix" }));
  tab.choose({ other: A, budget: { vgpr: 1 }, workgroup: 256 });
  holds(await tab.reload(), { workgroup: 256 });
  browser.files.set("k.mir", kernel("p", 5));
  holds(await tab.reload(), {
    mir: kernel("p", 5),
    other: A,
    budget: { vgpr: 1 },
    view: "matrix",
    workgroup: null,
  });
});

test("a damaged link keeps its warning", async () => {
  const tab = await new Browser().open(fragmentOf({ mir: P, adler32: 1 }));
  tab.choose({ panel: "budget" });
  await tab.share();
  await tab.reload();
  holds(tab, { panel: "budget" });
  assert.match(tab.documents.message.text, /damaged/);
});

test("an unrelated text starts afresh, however it arrives", async () => {
  const choices = {
    function: "p",
    other: B,
    budget: { vgpr: 1 },
    cpu: "gfx942",
    wave: 64,
    lds: 8,
    filter: "%0",
  };
  const sameName = X86.replace(/^name: .*/m, "name: p").replace(/--- \|.*?^\.\.\.\n/ms, "");
  for (const texts of [[A], [X86], [sameName], ["", A], ["not MIR", A], ["S_NOP 0"]]) {
    const tab = await tabWith(P, { ...choices, sources: { "k.py": "secret" } });
    for (const text of texts) await pasted(tab, text);
    assert.deepEqual(tab.state, { ...DEFAULT_STATE, mir: texts.at(-1) });
    holds({ state: await pasted(tab, P) }, { ...choices, filter: "" });
  }
});

test("a rebuilt kernel keeps what still applies, and opens as it was compiled", async () => {
  const kept = { function: "p", budget: { vgpr: 1 }, sources: { "k.py": "x" } };
  const whatIfs = { cpu: "gfx1200", wave: 64, workgroup: 256, wavesPerEu: 2, lds: 8, language: "hip" };
  const baseline = { other: B, side: "after" };
  const mir = A + kernel("p", 4);
  for (const texts of [
    [mir],
    ["", "llc: error: oops", mir],
    [kernel("p", 4, "-mtriple=amdgcn -mcpu=gfx90a")],
  ]) {
    const tab = await tabWith(A + P, {
      ...kept,
      ...whatIfs,
      ...baseline,
      line: 17,
      register: "%1",
      before: 1,
    });
    for (const text of texts) await pasted(tab, text);
    assert.deepEqual(tab.state, { ...DEFAULT_STATE, ...kept, ...baseline, mir: texts.at(-1) });
  }
});

test("a file of one's own takes no what-if from somebody's link", async () => {
  const tab = await new Browser().open(encodeFragment({ mir: P, workgroup: 256, launch: { lds: 64 } }));
  assert.deepEqual(await pasted(tab, kernel("p", 4)), { ...DEFAULT_STATE, mir: kernel("p", 4) });
});

test("a pair of dumps does not pass to another log", async () => {
  const tab = await tabWith(LOG);
  const entry = tab.session.contents.functions[1];
  tab.session.show(entry, { before: 0, after: 1 });
  await pasted(tab, `${LOG}\n`);
  holds(tab, { pass: entry.pass, before: null, after: null });
});

test("the address follows the view, but takes no text that Share did not name", async () => {
  const tab = await tabWith(P, { other: A, sources: { "k.py": "secret" } });
  await tab.share();
  tab.choose({ panel: "passes" });
  assert.deepEqual(decodeFragment((await tab.settle()).fragment).state, { mir: P, panel: "passes" });
  assert.equal((await tab.share()).other, A);
  tab.choose({ other: B });
  assert.equal((await tab.settle()).fragment, "");
});

test("the address of a log follows the view with no more of it than Share gave", async () => {
  const tab = await tabWith(`export TOKEN=secret\n${A}${P}`, { function: "p" });
  for (const lines of ["analysed", "function"]) {
    const { mir } = await tab.share([], lines);
    tab.session.select(lines === "analysed" ? 1 : 2);
    const linked = decodeFragment((await tab.settle()).fragment).state;
    assert.equal(linked.mir, mir);
    assert.equal(mir.split("\n")[linked.line - 1], tab.state.mir.split("\n")[tab.state.line - 1]);
    assert.doesNotMatch(mir, lines === "analysed" ? /secret/ : /secret|name: a/);
  }
});

test("source that Share takes out of a link's address is kept in a draft", async () => {
  const sources = { "k.py": "secret" };
  const tab = await new Browser().open(encodeFragment({ mir: P, sources }));
  await tab.share();
  assert.deepEqual(decodeFragment(tab.fragment).state, { mir: P });
  holds(await tab.reload(), { mir: P, sources });
});

test("what is shared names no function or line that the text lacks", async () => {
  const { state, session } = await tabWith(P, { function: "renamed", pass: "gone", line: 1 });
  assert.deepEqual(asShown(state, session.entry), { ...DEFAULT_STATE, mir: P });
});
