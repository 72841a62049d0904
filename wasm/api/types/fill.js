// What fills the registers, by kind of value, by source line and by variable. docs/registers.md gives the rules.
// These count one register file, by default the leading one, as the verdict does: a GPU's VGPRs and AGPRs together, and with
// the values that wait in spill slots.

/** @import { Value } from "./budget.js" */
/** @import { SpillTraffic } from "./real-spills.js" */
/** @import { Bank } from "./report.js" */

/**
 * `carried` is loop-carried, `invariant` loop-invariant, and `passing` live-through. `loaded` waits for its first
 * use, and `short-lived` is used up within an iteration.
 * @typedef {"carried" | "invariant" | "passing" | "loaded" | "short-lived" | "outside-loops"} FillKind
 */

/**
 * @typedef {object} SourceLine
 * @property {string | null} file Null, with `line`, for what has no line.
 * @property {number | null} line
 * @property {string} label "kernels.py:51"
 */

/**
 * A name from Triton's IR or from the source also covers the temporaries of its statement.
 * @typedef {object} Variable
 * @property {string} name
 * @property {string | null} type "256x128 f32"; only Triton's IR tells it.
 * @property {string} label Both.
 * @property {"debug-info" | "triton-ir" | "source"} namedBy
 */

/**
 * `def` is where it was really defined, through copies and slots, and `source` the line that it is charged to. One that
 * is `spilled` waits in a slot: `register` names that, and `id` is not among the outline's registers.
 * @typedef {Value & { spilled: boolean, kind: FillKind, source: { file: string, line: number } | null, variable: Variable | null }} Filler
 */

/**
 * @typedef {object} FillSize
 * @property {number} size
 * @property {number} spilled The part of `size` that waits in slots.
 */

/** @typedef {FillSize & { values: Filler[] }} FillGroup The widest values first. */

/**
 * `text` is the line itself, or null when the source that was compiled is not attached. A report leaves it out.
 * @typedef {SourceLine & { text?: string | null }} QuotedLine
 */

/**
 * A line of something that was inlined, with what is defined there or below. `depth` is 0 in what the user's line
 * calls. In a list, each comes before those below it.
 * @typedef {QuotedLine & FillSize & { depth: number }} InlinedCall
 */

/** @typedef {FillSize & { kind: FillKind, label: string }} KindFill */
/** @typedef {FillSize & QuotedLine & { variable: Variable | null, calls: InlinedCall[] }} LineFill */

/**
 * The line is that which defines most of it, and the spills are those of the whole function. Values that have no
 * name go together by their line. `kind` is null for a variable that spills and is not live at the row.
 * @typedef {FillSize & SourceLine & SpillTraffic & { variable: Variable | null, kind: FillKind | null }} VariableFill
 */

/**
 * @typedef {object} FillTotal
 * @property {number | null} row Null for the peak of a function that needs no register.
 * @property {Bank[]} banks Those that are counted.
 * @property {number} total The row's register pressure.
 * @property {number} spilled
 * @property {boolean} located Whether any of the values has a source line.
 * @property {number} borrowing How many have no location of their own, and go to the line of their first use.
 */

/**
 * Each list adds up to `total`, and has the largest first, but what has no line last.
 * @typedef {FillTotal & { kinds: KindFill[], lines: LineFill[], variables: VariableFill[] }} FillSizes
 */

/**
 * The same with the values.
 * @typedef {FillTotal & { kinds: (KindFill & FillGroup)[], lines: (LineFill & FillGroup)[], variables: (VariableFill & FillGroup)[] }} Fill
 */

/**
 * @typedef {object} PrivateAccesses
 * @property {number} row The first in its deepest loop.
 * @property {number} inputLine That row's.
 * @property {number} loads Instructions, as `stores` are.
 * @property {number} stores
 * @property {number} loopDepth The deepest.
 * @property {boolean} runTimeIndex Whether an address is known only at run time.
 */

/** @typedef {SourceLine & PrivateAccesses} PrivateLine What one line does with scratch, other than spilling. */

/**
 * @typedef {object} Band
 * @property {string} label
 * @property {FillKind} [kind] By kind only.
 * @property {string | null} [file] By line only; null for the last band, which holds all other lines.
 * @property {number | null} [line]
 * @property {number[]} sizes One for each of `rows`.
 */

/**
 * For a stacked chart. At each of the rows, the bands add up to the register pressure.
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
 * @property {number | null} row Where one of its values is defined.
 * @property {number} stored Of its values, to memory, as the compiler made them. So it is 0 before allocation.
 * @property {number} reloaded
 * @property {number} storedInLoops
 * @property {number} reloadedInLoops
 */

/**
 * The lines of the peak, the largest first, and then those that only spill. `code` has every line that has
 * instructions, with its first row in its deepest loop, and whether the source that was compiled is attached.
 * @typedef {FillTotal & { lines: (SourceLine & LineCost)[], code: { file: string, line: number, row: number, hasSource: boolean }[] }} SourceCosts
 */

export {};
