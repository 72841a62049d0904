// How pressure changes from pass to pass, or between two texts.

/** @import { Value } from "./budget.js" */
/** @import { FillKind, SourceLine } from "./fill.js" */
/** @import { VerdictRecord } from "./verdict.js" */
/** @import { Bank, ByBank, Diagnostic, Peak } from "./report.js" */

/**
 * One dump of a function.
 * @typedef {object} Stage
 * @property {number} index Among the functions of its text; `diff` and `function` take it.
 * @property {string} name The function's.
 * @property {string | null} pass
 * @property {number} line
 * @property {ByBank<Peak>} peaks Of what is in registers.
 * @property {ByBank} pressure The peaks with the spilled values. Register files that spill alike are one figure.
 * @property {Bank[]} allocated The banks in which physical registers are counted, not virtual ones.
 * @property {number} stored What the compiler has spilled to memory so far.
 * @property {number} reloaded
 */

/**
 * @typedef {object} Step
 * @property {number} number From 1, among the dumps of this function.
 * @property {string | null} changedBy The pass that made `change`. In a log of -print-before-all it is not `pass`.
 * @property {ByBank} change Each peak less that of the dump before; only those that changed.
 * @property {Bank[]} jumps The changes to mark: at least 4 registers and a tenth of the peak before.
 * @property {Bank[]} recounted The banks that count another kind of register than in the dump before, as
 *   after selection and allocation. Their change is no jump.
 */

/**
 * The rise that most needs explaining; docs/tutorial/llvm.md says how it is chosen.
 * @typedef {object} Jump
 * @property {Bank} bank
 * @property {string | null} pass The one that caused it.
 * @property {boolean} lasts False when later passes undo half of it or more.
 * @property {number} before An index for `diff`.
 * @property {number} after
 * @property {number} change
 * @property {string} message "machine-scheduler raises the VGPR peak from 22 to 41."
 */

/**
 * The step at which most of the spills to memory appear.
 * @typedef {object} Spilling
 * @property {string | null} pass
 * @property {number} before An index for `diff`.
 * @property {number} after
 * @property {string} message
 */

/**
 * @typedef {object} PassHistory
 * @property {string} function The one asked for, or else the first.
 * @property {Bank[]} banks Those in which some dump has a register.
 * @property {Bank[]} shownBanks The same by importance, with that of the biggest jump first.
 * @property {(Stage & Step)[]} passes Without the dumps that could not be read whole.
 * @property {Spilling | null} spilling
 * @property {Jump | null} biggestJump Null when no peak rises.
 * @property {Diagnostic[]} [diagnostics] A warning for each dump that is left out.
 */

/**
 * `counterpart` is its name on the other side, and `matchedBy` how that was found; both are null when
 * it has none. `otherWeight` is what the counterpart adds to this bank at the other side's peak.
 * `change` is signed, and a bank's four lists add up to its change.
 * @typedef {Value & { change: number, counterpart: string | null, matchedBy: "name" | "definition" | null, otherWeight: number }} ComparedValue
 */

/**
 * The weights account for the change: what `newlyLive` and `unmatchedAfter` gained, less what
 * `noLongerLive` and `unmatchedBefore` lost. Rows and ids are those of each value's own side.
 * @typedef {object} BankComparison
 * @property {number} before The peak.
 * @property {number} after
 * @property {number} change
 * @property {boolean} recounted The two sides count different kinds of register.
 * @property {number} keptCount How many values weigh the same at both peaks.
 * @property {ComparedValue[]} newlyLive At the peak after, and not (or with fewer lanes) at the peak before.
 * @property {ComparedValue[]} noLongerLive The reverse.
 * @property {ComparedValue[]} unmatchedAfter At the peak after, with no counterpart: new, or changed too much.
 * @property {ComparedValue[]} unmatchedBefore
 */

/**
 * @typedef {object} BlockSide
 * @property {string} name "bb.3"
 * @property {number} block
 * @property {number} line
 * @property {ByBank} need The greatest of its rows.
 */

/**
 * @typedef {object} BlockComparison
 * @property {BlockSide | null} before Null for a new block.
 * @property {BlockSide | null} after Null for one that is gone.
 * @property {ByBank} change Only the banks that changed; empty unless it is on both sides.
 */

/**
 * `summary` is one line, with the outcome, the spills and the waves.
 * @typedef {Omit<VerdictRecord, "index"> & { headline: string, summary: string }} SideVerdict
 */

/** @typedef {{ before: number, after: number, change: number }} Sizes */

/**
 * A source line in two builds, matched across an edit. `line` is where it is after, or else where it was.
 * @typedef {object} MatchedLine
 * @property {number | null} lineBefore Null on a side that has no code for it.
 * @property {number | null} lineAfter
 * @property {string | null} path The file as the compiler recorded it.
 * @property {string | null} text Only from the source that was compiled.
 * @property {FillKind | null} kind Null when it has no register at either peak.
 * @property {Sizes} spills The stores and reloads of its values.
 */

/**
 * Its `Sizes` are its registers at the two peaks.
 * @typedef {SourceLine & MatchedLine & Sizes} LineChange
 */

/** @typedef {{ lines: LineChange[] }} LineChanges */

/**
 * How what fills the peak changed. Each list adds up to the totals, and has the greatest change first.
 * @typedef {object} FillParts
 * @property {Bank[]} banks Those that are counted, with the values that wait in spill slots.
 * @property {LineChange[]} lines Empty unless both sides have source lines.
 * @property {(Sizes & { kind: FillKind, label: string })[]} kinds
 */

/**
 * @typedef {object} Comparison
 * @property {Stage} before
 * @property {Stage} after
 * @property {{ before: SideVerdict, after: SideVerdict }} verdicts
 * @property {(Sizes & FillParts) | null} fill Null when a side has counts and no code; `banks` then means nothing.
 * @property {boolean} namesKept Whether registers kept their names; if not, only their defs match them.
 * @property {string | null} caveat Why the change may be false: a side is cut off, or not whole in another way.
 * @property {Bank[]} shownBanks Those of `banks`, with the one whose change most needs explaining first.
 * @property {ByBank<BankComparison>} banks Those in which either side has a register.
 * @property {BlockComparison[]} blocks In the order after, and then those that are gone.
 * @property {Diagnostic[]} [diagnostics] About the two dumps; from `diff` only.
 */

/**
 * What `nextuse diff` says about one function.
 * @typedef {object} Difference
 * @property {string} name
 * @property {string} [demangled] Of a C++ symbol.
 * @property {"before" | "after"} [onlyIn] When the other text has no function to go with it.
 * @property {PassHistory} [history] For one log, when no dump was chosen.
 * @property {{ before: SideVerdict, after: SideVerdict }} [ends] The verdicts of its first and its last dump.
 * @property {Spilling | null} spilling In the history; or where the side after has more spills, in the dumps up to it.
 * @property {Comparison} [comparison] Absent with `onlyIn`, when no pass raises a peak, and after an error.
 */

/**
 * `choices` are the indexes that can be put on each side, and `diagnostics` those of the command line.
 * @typedef {Difference & { choices: { before: number[], after: number[] }, diagnostics: Diagnostic[] }} ChosenDifference
 */

export {};
