// What a program can rely on in an answer. Sentences may be reworded, and sets may grow.

/** Fields that hold a sentence for people. */
const PROSE = ["message", "reason", "note", "error", "command"];

/** As an object, so that more members are no change. */
export const asSet = (names) => Object.fromEntries(names.map((name) => [name, true]));

/** Later builds may have more to note or warn of, but an input gains and loses no error. */
export function withoutProse(answer) {
  const isAdvice = (item) => item?.severity && item.severity !== "error";
  const replace = (key, value) => {
    if (PROSE.includes(key) && typeof value === "string") return "(prose)";
    if (key === "banks" && Array.isArray(value)) return asSet(value);
    return Array.isArray(value) ? value.filter((item) => !isAdvice(item)) : value;
  };
  return JSON.parse(JSON.stringify(answer, replace));
}

/** By the columns' names, so that more columns are no change. */
export function csvRecords(text) {
  const [names, ...records] = text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => [...`${line},`.matchAll(/("[^"]*"|[^,]*),/g)].map((match) => match[1]));
  return records.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}

/** LLVM's JSON repeats keys, so it is held as text, without its timings and its indentation. */
export const llvmJson = (text) => text.replace(/("time\.[^"]*": )[-+.\de]+/g, "$10").replace(/\n */g, "");

const mentions = (text, ...parts) => asSet(parts.filter((part) => text.includes(part)));

/** Of a format for people, only what a script would search it for. */
export function formatFacts(format, text) {
  return {
    summary: () => mentions(text, "sum_rows", "VGPR peak 5 at line 15"),
    table: () => mentions(text, "sum_rows", "bb.1", "GLOBAL_LOAD_DWORD", "641"),
    json: () => JSON.parse(text).functions[0].peaks,
    csv: () => csvRecords(text).slice(0, 6),
    markdown: () => mentions(text, "sum_rows", "| 15 |", "GLOBAL_LOAD_DWORD", "▲"),
    dot: () => [text.split(" ")[0], text.match(/f0_b\d -> f0_b\d/g).sort()],
    svg: () => mentions(text, '<svg xmlns="http://www.w3.org/2000/svg"', "</svg>", "bb.2", "%1 in 641"),
    "llvm-json": () => llvmJson(text),
    lit: () => text.match(/^# (RUN|CHECK).*/gm).join("\n"),
  }[format]();
}
