// A reporter for `node --test` that names every test that did not run, where it cannot be overlooked.

/** @param {AsyncIterable<{ type: string, data: { name: string, skip?: unknown, todo?: unknown } }>} events */
export default async function* skippedTests(events) {
  const lines = [];
  for await (const { type, data } of events) {
    const reason = type === "test:pass" && (data.skip ?? data.todo);
    // One that --test-name-pattern leaves out was not asked for.
    if (reason && !/pattern/.test(String(reason))) lines.push(`NOT RUN: ${data.name} (${reason})\n`);
  }
  yield lines.join("");
}
