// The members of what `ar` makes.

/** @import { Range } from "./range.js" */

export const ARCHIVE = "!<arch>\n";
/** It has only the paths of its members. */
export const THIN_ARCHIVE = "!<thin>\n";

const HEADER_SIZE = 60;
const LONGEST_PATH = 4096;

/** @param {Uint8Array} bytes */
const nameIn = (bytes) => new TextDecoder().decode(bytes).split(/\/?\n|\0/)[0];

/**
 * A member of a thin archive has no `range`. The last item says if the archive is damaged.
 * @param {Range} archive
 * @returns {Generator<{ at: number, name: string, range?: Range } | { at: number, damage: string }>}
 */
export function* membersOf(archive) {
  const isThin = archive.fields(0, 8).startWith(THIN_ARCHIVE);
  let longNames = archive.part(0, 0);
  for (let at = ARCHIVE.length; at < archive.size; at += at % 2) {
    const header = archive.fields(at, HEADER_SIZE);
    const [field, digits] = [header.string(0, 16).trimEnd(), header.string(48, 10).trimEnd()];
    if (header.string(58, 2) !== "`\n" || !/^\d+$/.test(digits))
      return yield { at, damage: `the archive is ${archive.has(at, HEADER_SIZE) ? "damaged" : "cut off"}` };
    const isTable = ["/", "//", "/SYM64/"].includes(field);
    const size = isThin && !isTable ? 0 : Number(digits);
    const content = archive.part(at + HEADER_SIZE, size);
    if (field === "//") longNames = content;
    // GNU's long names are in a table, and BSD's at the start of the member.
    const inside = Number(/^#1\/(\d+)$/.exec(field)?.[1] ?? 0);
    const long = inside
      ? content.part(0, inside)
      : /^\/\d+$/.test(field) && longNames.part(Number(field.slice(1)));
    const name = long ? nameIn(long.bytes(0, LONGEST_PATH)) : field.replace(/\/$/, "");
    if (!isTable) yield { at, name, range: isThin ? undefined : content.part(inside) };
    if (content.size < size) return yield { at, damage: "the archive is cut off" };
    at += HEADER_SIZE + size;
  }
}
