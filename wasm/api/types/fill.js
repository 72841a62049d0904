// What fills the registers, by kind of value and by source line. docs/fill.md gives the rules.
// These count one bank, by default the leading one, as the verdict does: a GPU's VGPRs and AGPRs together, and with
// the values that wait in spill slots.

/** @import { Value } from "./budget.js" */
/** @import { Bank } from "./report.js" */

/**
 * `carried`: updated by the loop and kept for its next turn. `invariant`: made before the loop and used in it.
 * `passing`: not used until after it. `loaded`: waiting for its first use. `short-lived`: used up within a turn.
 * @typedef {"carried" | "invariant" | "passing" | "loaded" | "short-lived" | "outside-loops"} FillKind
 */

/**
 * @typedef {object} SourceLine
 * @property {string | null} file Null, with `line`, for what has no line.
 * @property {number | null} line
 * @property {string} label "kernels.py:51"
 */

/**
 * `def` is where it was really made, through copies and slots, and `source` the line that it is charged to. One that
 * is `spilled` waits in a slot: `register` names that, and `id` is not among the outline's registers.
 * @typedef {Value & { spilled: boolean, kind: FillKind, source: { file: string, line: number } | null }} Filler
 */

/**
 * @typedef {object} FillGroup
 * @property {number} size
 * @property {number} spilled The part of `size` that waits in slots.
 * @property {Filler[]} values The widest first.
 */

/**
 * @typedef {object} FillTotal
 * @property {number | null} row Null for the peak of a function that needs no register.
 * @property {Bank[]} banks Those that are counted.
 * @property {number} total The row's demand.
 * @property {number} spilled
 * @property {boolean} located Whether any of the values has a source line.
 * @property {number} borrowing How many have no location of their own, and go to the line of their first use.
 */

/**
 * Each list adds up to `total`, and has the largest first, but what has no line last.
 * @typedef {FillTotal & { kinds: (FillGroup & { kind: FillKind, label: string })[], lines: (FillGroup & SourceLine)[] }} Fill
 */

/**
 * @typedef {object} Band
 * @property {string} label
 * @property {FillKind} [kind] By kind only.
 * @property {string | null} [file] By line only; null for the last band, which holds all other lines.
 * @property {number | null} [line]
 * @property {number[]} sizes One for each of `rows`.
 */

/**
 * For a stacked chart. At each of the rows, the bands add up to the demand.
 * @typedef {object} Bands
 * @property {Bank[]} banks
 * @property {number[]} rows The highest row of each of at most `columns` equal runs.
 * @property {Band[]} bands Every kind that occurs, in the order of FillKind; or the six lines that are largest at
 *   the peak, and the rest.
 */

/**
 * @typedef {object} LineCost
 * @property {number} size Its registers at the peak.
 * @property {number} spilled The part of them that waits in slots there.
 * @property {FillKind | null} kind Of most of them.
 * @property {number | null} row Where one of its values is made.
 * @property {number} stored Of its values, to memory, as the compiler made them. So it is 0 before allocation.
 * @property {number} reloaded
 * @property {number} storedInLoops
 * @property {number} reloadedInLoops
 */

/**
 * The lines of the peak, the largest first, and then those that only spill. `code` has every line that has
 * instructions, with its first row in its deepest loop.
 * @typedef {FillTotal & { lines: (SourceLine & LineCost)[], code: { file: string, line: number, row: number }[] }} SourceCosts
 */

export {};
