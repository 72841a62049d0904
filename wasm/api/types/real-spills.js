// The spills that the compiler made in allocated code, and register pressure. docs/registers.md gives the method.
// Sizes are 32-bit registers on a GPU. On a CPU each store or reload counts as one.

/** @import { Variable } from "./fill.js" */
/** @import { Bank, SourceLocation } from "./report.js" */

/** @typedef {"scratch" | "agpr" | "lane" | "stack"} SpillPlace */

/**
 * Each instruction counts once, however often it runs.
 * @typedef {object} SpillTraffic
 * @property {number} stored
 * @property {number} reloaded
 * @property {number} storedInLoops
 * @property {number} reloadedInLoops
 */

/**
 * The instruction that first made a value, through all copies and slots. All null for one that is live in.
 * @typedef {object} Origin
 * @property {number | null} madeRow
 * @property {number | null} madeLine
 * @property {string | null} opcode
 * @property {SourceLocation | null} source For inlined code, the user's own calling line.
 * @property {Variable | null} variable
 */

/**
 * How far a value travels, by the exact model. Null when nothing reads it.
 * @typedef {object} Journey
 * @property {number | null} nextRow The next row to read it where it is; for a slot, its reload.
 * @property {number | null} useRow The first row that does more than move it.
 * @property {number | null} distance To `useRow`.
 * @property {number} exits Loops left on the way.
 */

/**
 * @typedef {object} MoveFields
 * @property {number} row
 * @property {number} line
 * @property {"store" | "reload"} kind
 * @property {SpillPlace} place
 * @property {Bank} bank
 * @property {number} size
 * @property {number} loopDepth
 * @property {string | null} register The first one; null when the instruction computes with the slot itself.
 * @property {number | null} id That register's index in the outline.
 * @property {string} slot Where the first one waits: "%stack.3+4", "scratch+16", "a7" or "v255 lane 3".
 * @property {number} value An index into `values`.
 */

/**
 * What one instruction stores or reloads of one value. Its journey starts just after it.
 * @typedef {MoveFields & Journey} SpillMove
 */

/**
 * @typedef {object} SpilledValueFields
 * @property {SpillPlace} place
 * @property {Bank} bank
 * @property {string} register The first one that it was made in.
 * @property {number} size In registers.
 * @property {number[]} stores Rows.
 * @property {number[]} reloads Rows.
 * @property {(number | null)[]} uses For each reload, the row that first uses it.
 */

/**
 * What one instruction made, as far as it is spilled to one kind of place.
 * @typedef {SpilledValueFields & Origin & SpillTraffic} SpilledValue
 */

/**
 * @typedef {object} SpillDetails
 * @property {(SpillTraffic & { place: SpillPlace, byDepth: { loopDepth: number, stored: number, reloaded: number }[] })[]} totals
 *   One for each kind of place that is used.
 * @property {boolean} inferred The text does not mark its spills to memory, so they were told by their use.
 * @property {boolean} unsure The cause of some scratch traffic cannot be told. It is counted only when the
 *   compiler says that the function spills.
 * @property {boolean} withinBlocks There are too many slots and blocks to follow a spilled value from one block
 *   to another, so register pressure leaves such values out.
 * @property {number} spillBytes Of memory.
 * @property {number | null} privateBytes Null for assembly, which does not list its arrays.
 * @property {number | null} worstRow The first reload from memory, or else store, in the deepest loop that has one.
 * @property {SpillMove[]} moves By rising row.
 * @property {SpilledValue[]} values Those in memory first, and of these the most traffic in loops first.
 * @property {{ block: number, stored: number, reloaded: number }[]} blocks Those with spills to memory.
 * @property {(SpillTraffic & { file: string, line: number })[]} lines Spills to memory, by the line that made the value.
 */

/**
 * Registers in use and values that wait in slots, with a value that is in both counted once.
 * @typedef {object} DemandProfile
 * @property {Bank} bank `vgpr` stands for VGPRs and AGPRs together.
 * @property {number[]} demand At each row. Before allocation it is the need.
 * @property {{ demand: number, row: number | null }} peak
 */

/** @typedef {SpillDetails & DemandProfile} RealSpills */

/**
 * @typedef {object} DemandedFields
 * @property {string} name Of the register or the slot.
 * @property {number | null} id A register's index in the outline.
 * @property {Bank} bank
 * @property {number} weight
 * @property {boolean} inSlot It waits there, and is in no register.
 */

/**
 * @typedef {object} DemandAt
 * @property {number} row
 * @property {Bank} bank
 * @property {number} demand
 * @property {(DemandedFields & Origin & Journey)[]} values What makes it up.
 */

export {};
