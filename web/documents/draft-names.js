// What makes one draft another than the next, and what it is called in the list.
import { isSet, WHAT_IF_KEYS } from "../state/store.js";

/** @import { Key, State } from "../state/store.js" */
/** @import { DraftRecord } from "./drafts.js" */

const LONGEST_NAME = 40;
/** @type {Partial<Record<Key, string>>} */
const LABELS = {
  cpu: "target",
  wave: "wave size",
  wavesPerEu: "waves per EU",
  lds: "LDS",
  maxRegisters: "register limit",
};

/**
 * The texts that tell one draft from another. A file that is as it was opened counts as its folder, so that
 * looking at a folder's kernels makes no more drafts.
 * @param {Partial<State>} texts
 * @returns {Key[]}
 */
export function tellingKeys({ mir, other, files = {}, otherFiles = {} }) {
  const others = Object.values(otherFiles);
  return [
    Object.values(files).includes(mir ?? "") ? "files" : "mir",
    others.length && (!other || others.includes(other)) ? "otherFiles" : "other",
  ];
}

/**
 * @param {Partial<State>} texts
 * @param {Partial<State>} choices
 */
export function titleOf(texts, { name: file }) {
  const { mir = "", files = {} } = texts;
  const [first, second] = tellingKeys(texts);
  const name =
    first === "files" && Object.keys(files)[0].includes("/")
      ? `${Object.keys(files)[0].split("/")[0]}, ${Object.keys(files).length} files`
      : (file?.slice(-LONGEST_NAME) ??
        /(?:^name: +|Machine code for function |\.amdhsa_kernel )([^\s:]+)/m.exec(mir)?.[1] ??
        mir.trimStart().split("\n", 1)[0]);
  return name.slice(0, LONGEST_NAME) + (isSet(texts, second) ? ", compared" : "");
}

/**
 * A record as it is listed: source and settings are work too, so they count in its digest and show in its title.
 * They are added here, and not when it is saved, so that they also part the drafts of earlier releases.
 * @param {DraftRecord} record
 * @returns {DraftRecord}
 */
export function asListed(record) {
  const { keys, choices } = record;
  const whatIfs = WHAT_IF_KEYS.filter((key) => isSet(choices, key));
  const settings = [
    ...whatIfs.map((key) => `${LABELS[key] ?? key} ${choices[key]}`),
    ...Object.entries(choices.budget ?? {}).map(([file, count]) => `budget ${file}=${count}`),
  ];
  // A folder's own settings are among its files.
  const launch = keys.files ? undefined : choices.launch;
  // A what-if belongs to one file of a folder.
  const file = whatIfs.length ? choices.file : undefined;
  return {
    ...record,
    digest: JSON.stringify([record.digest, keys.sources, launch, settings, file]),
    title: [record.title, ...(keys.sources ? ["with source"] : []), ...settings].join(", "),
  };
}
