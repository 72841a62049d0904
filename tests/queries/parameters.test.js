import assert from "node:assert/strict";
import { test } from "node:test";
import { Core } from "../../wasm/api/core.js";
import { readFixture } from "../support/nextuse.js";
import { askWasm, QUERIES, queryWords } from "../support/queries.js";

const core = await Core.load();
const LOG = readFixture("samples/amdgpu-dump-two-passes.txt");
const ask = (words) => askWasm(core, LOG, [words])[0];
const REFUSED = 2;

for (const { name: query, parameters } of QUERIES) {
  test(`'${query}' answers as before beside an unknown option, and names it`, () => {
    const plain = ask(queryWords(query));
    const { status, diagnostics } = ask([...queryWords(query), "modle=exact"]);
    assert.equal(status, plain.status);
    assert.doesNotMatch(plain.diagnostics, /ignored the option/);
    assert.match(diagnostics, /^0:0: warning: ignored the option 'modle'/);
  });

  for (const { name, kind, required, least, most } of parameters.filter(({ kind }) => kind !== "text"))
    test(`'${query}' names a wrong ${name}`, () => {
      const wrong = ["-1", "1x", ...(least ? [least - 1] : []), ...(most ? [most + 1] : [])];
      const calls = wrong.map((value) => queryWords(query, { [name]: value }));
      if (required) calls.push(queryWords(query).filter((word) => !word.startsWith(`${name}=`)));
      for (const words of calls) {
        const { status, output, diagnostics } = ask(words);
        assert.ok(diagnostics.split("\n")[0].includes(name), diagnostics);
        if (kind !== "flag") assert.deepEqual([status, output], [REFUSED, ""], words.join(" "));
      }
    });
}
