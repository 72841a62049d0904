// Any sequence of what users do, in several tabs, loses no typed text and puts none into a link unnamed.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { decodeFragment, encodeFragment } from "../../wasm/api/permalink.js";
import { attachments } from "../../web/share/offer.js";
import { Browser, EXAMPLES, kernel } from "./tabs.js";

const SEED = Number(process.env.NEXTUSE_SEED ?? 1);
const PASTES = [kernel("p"), kernel("p", 3), kernel("q"), kernel("r"), ""];
const LINKS = [{ mir: kernel("linked") }, { mir: kernel("p"), other: "# for p\n", panel: "passes" }];
const CUT_OFF = encodeFragment(LINKS[0]).slice(0, -9);
const CHOICES = [
  { panel: "passes" },
  { panel: "budget" },
  { view: "matrix" },
  { line: 7 },
  { budget: { vgpr: 1 } },
];

const nameOf = (text) => /^name: (\w+)/m.exec(text)?.[1];
const textsOf = ({ mir, other, sources }) => JSON.stringify([mir, other ?? null, sources ?? {}]);

class Story {
  browser = new Browser();
  tabs = [];
  /** What was typed or pasted and not undone. Each must be a part of some draft. */
  owed = new Set();
  /** The texts of each link that a dialog named, or that came from outside. */
  named = new Set(LINKS.map(textsOf));
  #count = 0;

  mark() {
    const mark = `# typed ${++this.#count}\n`;
    this.owed.add(mark);
    return mark;
  }

  checkAddresses() {
    const links = this.tabs.flatMap(({ entries }) => entries.map(({ fragment }) => fragment));
    for (const link of links.filter((fragment) => fragment.startsWith("#v1=") && fragment !== CUT_OFF))
      assert.ok(
        this.named.has(textsOf(decodeFragment(link).state)),
        "an address holds a text that was not named",
      );
  }

  async checkDrafts() {
    for (const tab of this.tabs) await tab.settle();
    const drafts = await this.tabs[0].drafts();
    const { list } = this.tabs[0].documents.drafts;
    const works = drafts.map(({ mir, other, sources }, i) =>
      JSON.stringify([mir, other, sources, list[i].title]),
    );
    assert.equal(new Set(works).size, works.length, "equal texts with equal settings are one draft");
    for (const text of this.owed)
      assert.ok(
        drafts.some(({ mir, other }) => mir.includes(text) || other?.includes(text)),
        `lost: ${text}`,
      );
    for (const { mir, other } of [...drafts, ...this.tabs.map(({ state }) => state)])
      if (other)
        assert.ok(
          other.startsWith(`# for ${nameOf(mir)}\n`) || nameOf(other) === nameOf(mir),
          "a second text passed to another kernel",
        );
  }
}

const among = (items, n) => items[n % items.length];

/** Each takes the story, a tab, and a number to choose by. */
const ACTIONS = {
  type: (story, tab) => tab.type(story.mark()),
  typeAgain: (story, tab) => tab.type(story.mark()),
  paste(story, tab, n) {
    tab.paste(among(PASTES, n));
    if (among(PASTES, n)) story.owed.add(among(PASTES, n));
  },
  undo: (story, tab) => story.owed.delete(tab.undo()),
  async compare(story, tab) {
    // The box for a second text is there once the first has been analysed.
    const { mir, other } = (await tab.settle()).state;
    if (nameOf(mir)) tab.choose({ other: (other ?? `# for ${nameOf(mir)}\n`) + story.mark() });
  },
  attachSource: (_, tab, n) => tab.choose({ sources: { "k.py": `secret ${n}` } }),
  choose: (_, tab, n) => tab.choose(among(CHOICES, n)),
  async back(_, tab, n) {
    const [{ mir, other }, { id }] = [(await tab.settle()).state, tab.documents.current];
    tab.go(among([-1, -1, -2, 1], n));
    await tab.settle();
    if (tab.documents.current.id === id) assert.deepEqual([tab.state.mir, tab.state.other], [mir, other]);
  },
  hastyBack: (_, tab, n) => tab.go(among([-1, -2, 1], n)),
  link: (_, tab, n) =>
    tab.follow(among([...LINKS.map((state) => encodeFragment(state)), CUT_OFF, "#src=k", ""], n)),
  dismiss: (_, tab) => tab.documents.dismiss(),
  example: (_, tab) => tab.documents.openExample(EXAMPLES[0]),
  draft: (_, { documents }, n) =>
    documents.drafts.list.length && documents.openDraft(among(documents.drafts.list, n).id),
  async share(story, tab, n) {
    await tab.settle();
    if (!tab.state.mir) return;
    const offered = attachments(tab.state);
    const ticked = offered.filter(({ isUsual }) => isUsual || n % 2).map(({ key }) => key);
    const linked = await tab.share(n % 2 ? [] : undefined, "whole");
    const { mir, other, sources } = tab.state;
    const told = {
      mir,
      other: ticked.includes("other") ? other : null,
      sources: ticked.includes("sources") ? sources : {},
    };
    assert.equal(textsOf(linked), textsOf(told));
    story.named.add(textsOf(told));
  },
  async reload(_, tab) {
    const { state, documents } = await tab.settle();
    const isMereExample = documents.current.example && !documents.current.isDraft;
    await tab.reload();
    if (state.mir && !isMereExample) assert.deepEqual(tab.state, state);
  },
  hastyReload: (_, tab) => tab.reload(),
  async secondTab({ browser, tabs }, tab, n) {
    if (tabs.length < 3)
      tabs.push(await (n % 3 ? browser.open(n % 2 ? tab.fragment : "") : browser.duplicate(tab)));
  },
  wait: (_, tab) => tab.settle(),
};

test("no typed text is lost, and no link holds a text that its dialog did not name", async () => {
  const step = fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.nat(2), fc.nat(59));
  const property = fc.asyncProperty(fc.array(step, { maxLength: 40, size: "max" }), async (steps) => {
    const story = new Story();
    story.browser.files.set("k", kernel("served"));
    story.tabs.push(await story.browser.open());
    for (const [action, tab, n] of steps) {
      await ACTIONS[action](story, among(story.tabs, tab), n);
      story.checkAddresses();
    }
    await story.checkDrafts();
    story.checkAddresses();
    for (const tab of story.tabs) tab.close();
  });
  await fc.assert(property, { seed: SEED, numRuns: 300 });
});
