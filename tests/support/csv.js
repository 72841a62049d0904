/** By the columns' names, so that more columns are no change. */
export function csvRecords(text) {
  const [names, ...records] = text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => [...`${line},`.matchAll(/("[^"]*"|[^,]*),/g)].map((match) => match[1]));
  return records.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}
