import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync, deflateSync } from "node:zlib";
import fc from "fast-check";
import {
  decodeFragment,
  describeLength,
  encodeFragment,
  encodeSource,
  MOST_LINK_BYTES,
} from "../../wasm/api/permalink.js";
import { ATTRIBUTES } from "../../web/embed/attributes.js";
import { DEFAULT_STATE, TEXT_KEYS } from "../../web/state/store.js";
import { readFixture } from "../support/nextuse.js";
import { diamonds } from "../support/shapes.js";
import { AWKWARD, fragmentOf, fragmentOfBytes, LOOP, stateOf } from "./support.js";

const FROZEN = JSON.parse(readFixture("share/v1-links.json"));
const refuses = (fragment, kind, message) => assert.throws(() => decodeFragment(fragment), { kind, message });

for (const { name, fragment, state } of FROZEN)
  test(`the frozen link "${name}" still opens`, () => assert.deepEqual(decodeFragment(fragment), { state }));

test("a link holds every key of the page's state", () => {
  const whatIfs = { workgroup: 256, wavesPerEu: 0, maxRegisters: 128, lds: 1024, language: "hip" };
  const folders = { files: { "a/k.s": "a" }, file: "a/k.s", otherFiles: { "b/k.s": "b" } };
  const kernels = {
    kernelFilter: "k",
    kernelOrder: "-cap",
    launch: { lds: 1 },
    otherLaunch: { language: "triton" },
  };
  const arrangement = {
    stack: "line",
    group: "kind",
    order: "size",
    layout: "source",
    name: "k.s",
    otherName: "j.s",
    side: "after",
  };
  const { state: released } = FROZEN.find(({ name }) => name === "every key");
  const state = {
    ...released,
    ...whatIfs,
    ...arrangement,
    ...folders,
    ...kernels,
    sources: { "k.py": "pass" },
  };
  assert.deepEqual(Object.keys(state).sort(), Object.keys(DEFAULT_STATE).sort());
  assert.deepEqual(stateOf(encodeFragment(state)), state);
});

test("defaults are left out", () => {
  assert.deepEqual(stateOf(encodeFragment({ ...DEFAULT_STATE, mir: LOOP })), { mir: LOOP });
});

test("any text survives, in the alphabet of base64url", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300 }), (mir) => {
      const fragment = encodeFragment({ mir });
      assert.match(fragment, /^#v1=[\w-]+$/);
      assert.deepEqual(stateOf(fragment), { mir });
      assert.deepEqual(decodeFragment(fragment), { state: { mir } });
    }),
    { seed: 1 },
  );
});

test("zlib's links open at every level, however many steps they inflate in", () => {
  const mir = diamonds(1500);
  for (const level of [0, 1, 9]) {
    const data = deflateRawSync(JSON.stringify({ mir }), { level }).toString("base64url");
    assert.ok(decodeFragment(`#v1=${data}`).state.mir === mir, `level ${level}`);
  }
});

test("the checksum is zlib's Adler-32", () => {
  const wrapped = deflateSync(AWKWARD + LOOP);
  const state = { mir: AWKWARD, other: LOOP };
  const adler32 = wrapped.readUInt32BE(wrapped.length - 4);
  assert.deepEqual(decodeFragment(fragmentOf({ ...state, adler32 })), { state });
  assert.match(decodeFragment(fragmentOf({ ...state, adler32: adler32 + 1 })).warning, /damaged/);
});

test("unknown keys and values of the wrong kind are ignored", () => {
  const wrong = { function: 7, model: "psychic", line: "12", budget: { vgpr: -1 }, unfolded: [3], wave: 48 };
  const more = { view: ["graph"], filter: null, raw: "yes", before: 1.5, later: true, constructor: 1 };
  assert.deepEqual(decodeFragment(fragmentOf({ mir: LOOP, ...wrong, ...more })), { state: { mir: LOOP } });
});

test("a link cut off anywhere says so", () => {
  for (const fragment of [encodeFragment({ mir: LOOP, line: 15 }), fragmentOf({ mir: LOOP })])
    for (let length = "#v1".length; length < fragment.length; length++) {
      refuses(fragment.slice(0, length), "cut-off", /cut off/);
      if (length > "#v1".length) refuses(`${fragment.slice(0, length)}%E2%80%A6`, "cut-off", /cut off/);
    }
});

test("a changed character never passes for the text that was shared", () => {
  const fragment = encodeFragment({ mir: LOOP });
  for (let at = "#v1=".length; at < fragment.length; at++) {
    const changed = fragment.slice(0, at) + (fragment[at] === "x" ? "y" : "x") + fragment.slice(at + 1);
    let link;
    try {
      link = decodeFragment(changed);
    } catch (error) {
      assert.match(error.message, /damaged|cut off/);
      continue;
    }
    assert.ok(link.warning || link.state.mir === LOOP, `at ${at}`);
  }
});

test("each kind of damage is named", () => {
  refuses("#v1=ab!cd", "damaged", /holds '!'/);
  refuses("#v1=ab%zzcd", "damaged", /% escape/);
  refuses("#v1=________", "damaged", /decompressed/);
  refuses(fragmentOfBytes("bb.0:"), "damaged", /not JSON/);
  refuses(fragmentOfBytes(Buffer.from('{"mir":"\xff"}', "latin1")), "damaged", /not JSON/);
  for (const json of [null, [], { mir: 1 }]) refuses(fragmentOf(json), "damaged", /"mir"/);
});

test("wrapping, padding and a sentence's end do no harm", () => {
  const fragment = encodeFragment({ mir: LOOP });
  for (const mangled of [
    `${fragment}==`,
    `${fragment}).`,
    `${fragment.slice(0, 70)}%0A${fragment.slice(70)}`,
  ])
    assert.equal(decodeFragment(mangled).state.mir, LOOP);
});

test("a later version is named, and other fragments are not links", () => {
  refuses("#v2=abc", "version", /later version.*v2/);
  refuses("#v10=abc", "version", /v10/);
  for (const fragment of ["", "#", "#views", "#source"]) assert.equal(decodeFragment(fragment), null);
  assert.deepEqual(decodeFragment("#src=a%20b.mir%3Fx%3D1+2"), { src: "a b.mir?x=1+2" });
});

test("an address can carry a view, and keeps a parameter of its own", () => {
  const src = "k.mir?a=1&v1=b";
  assert.deepEqual(decodeFragment(encodeSource(src, { mir: LOOP, line: 15 })), {
    src,
    choices: { line: 15 },
  });
  assert.deepEqual(decodeFragment(`#src=${src}`), { src });
});

test("inflating stops at the limit", () => {
  const fragment = fragmentOfBytes(Buffer.alloc(2 * MOST_LINK_BYTES, "a"));
  // Had it gone on to the end, it would have found the link cut off.
  refuses(fragment.slice(0, -10), "too-large", /64 MiB/);
  assert.throws(() => encodeFragment({ mir: "é".repeat(600) }, 1000), { kind: "too-large" });
});

test("a link's length is set against where it must fit", () => {
  assert.deepEqual(describeLength("x".repeat(2000)), { fits: true, text: "2,000 characters long" });
  assert.doesNotMatch(describeLength("x".repeat(65_536)).text, /GitHub/);
  assert.match(describeLength("x".repeat(65_537)).text, /^65,537 .* GitHub comment \(65,536\)$/);
});

test("an element has an attribute for every key but the texts and the page's own panes", () => {
  const keys = [...ATTRIBUTES.map(({ key }) => key), ...TEXT_KEYS, "panel", "layout", "maximized"];
  assert.deepEqual(keys.sort(), Object.keys(DEFAULT_STATE).sort());
});
