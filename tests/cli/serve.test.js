import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { runCli, temporaryFolder } from "../support/nextuse.js";
import { serve } from "../support/serve.js";

const fileOf = (page) => new URL(new URLSearchParams(page.hash.slice(1)).get("src"), page);

/** Unlike fetch, this sends the path and the headers as they are given. */
async function statusOf({ hostname, port }, path, headers) {
  const [response] = await once(get({ hostname, port, path, headers, agent: false }), "response");
  return response.resume().statusCode;
}

test("it serves the site on loopback", async (t) => {
  const page = await serve(t, []);
  assert.deepEqual([page.hostname, page.hash], ["127.0.0.1", ""]);
  assert.match(await (await fetch(page)).text(), /<title>/);
  const { headers } = await fetch(new URL("nextuse.wasm", page), { method: "HEAD" });
  assert.equal(headers.get("content-type"), "application/wasm");
  assert.equal(headers.get("access-control-allow-origin"), "*");

  const second = runCli(["serve", "--port", page.port]);
  assert.equal(second.status, 1);
  assert.equal(second.stderr, `nextuse: error: cannot listen on port ${page.port}: address already in use\n`);
});

test("it serves the given file as it is now, and no other", async (t) => {
  const folder = temporaryFolder(t);
  const path = join(folder, "größe #1 & 100% 'x'.mir");
  writeFileSync(path, "first");
  writeFileSync(join(folder, "private.txt"), "private");
  const page = await serve(t, [path]);
  const file = fileOf(page);
  const response = await fetch(file);
  assert.deepEqual(
    [await response.text(), response.headers.get("access-control-allow-origin")],
    ["first", null],
  );
  writeFileSync(path, "second");
  assert.equal(await (await fetch(file)).text(), "second");

  const outside = [
    "/input/private.txt",
    "/input/",
    "/../package.json",
    "/%2e%2e/package.json",
    "/..%2fpackage.json",
  ];
  for (const target of [...outside, `/${folder}/private.txt`, "/%", "/%00"])
    assert.equal(await statusOf(page, target), 404, target);
  assert.equal(await statusOf(page, file.pathname, { host: "docs.example" }), 403);
  assert.equal((await fetch(file, { method: "PUT" })).status, 405);
  rmSync(path);
  assert.equal(await statusOf(page, file.pathname), 404);
  assert.equal(await statusOf(page, "/"), 200);
});

test("no request ends it", async (t) => {
  const page = await serve(t, []);
  for (const range of [
    "bytes=5-2",
    "bytes=-5",
    "bytes=0-0",
    "bytes=99999999999999999999-",
    "lines=1",
    "bytes=1-2,4-5",
  ])
    assert.equal(await statusOf(page, "/nextuse.wasm", { range }), 200, range);
  const socket = connect(page.port, page.hostname);
  socket.write("GET /nextuse.wasm HTTP/1.1\r\nHost: localhost\r\n\r\n");
  await once(socket, "data");
  socket.resetAndDestroy();
  assert.equal(await statusOf(page, `/${"a".repeat(5000)}`), 404);
  assert.equal(await statusOf(page, "/"), 200);
});

test("it serves standard input", async (t) => {
  const page = await serve(t, ["-"], { input: "piped" });
  assert.equal(await (await fetch(fileOf(page))).text(), "piped");
});
