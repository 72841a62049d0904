// The answers to row-by-row queries. Rows, blocks, loops and registers are known by their index.

/** @import { Bank, ByBank, Diagnostic, Integer, ModelName, Peak, SourceLocation } from "./report.js" */

/**
 * @typedef {object} FunctionEntry
 * @property {number} index
 * @property {string} name
 * @property {string} [demangled] Of a C++ symbol.
 * @property {string | null} pass
 * @property {number} line
 * @property {number} lastLine
 */

/**
 * @typedef {object} Contents
 * @property {FunctionEntry[]} functions
 * @property {Diagnostic[]} diagnostics About the text as a whole.
 */

/**
 * @typedef {object} FunctionSize
 * @property {number} blockCount
 * @property {number} rowCount
 * @property {ByBank<Peak>} peaks
 * @property {Bank[]} shownBanks Those that it uses, the leading one first. Never none.
 */

/**
 * @typedef {object} BlockOutline
 * @property {string} name "bb.3"
 * @property {string} label What follows the name: ".Flow", or nothing.
 * @property {number} line
 * @property {number} firstRow
 * @property {number} rowCount
 * @property {number[]} successors
 * @property {number | null} dominator Its immediate dominator.
 * @property {number | null} loop Its innermost loop.
 * @property {number} loopDepth
 * @property {boolean} reachable
 * @property {ByBank} need The greatest of its rows.
 */

/**
 * @typedef {object} LoopOutline
 * @property {number} header
 * @property {number | null} parent
 * @property {number} depth
 */

/**
 * @typedef {object} RegisterOutline
 * @property {string} name
 * @property {string | null} class
 * @property {Bank} bank
 * @property {number | null} bits
 * @property {number | null} firstRow The first row that names it or at which it is live; null for none.
 * @property {number | null} lastRow
 */

/**
 * @typedef {object} Outline
 * @property {string} name
 * @property {string} [demangled] Of a C++ symbol.
 * @property {string | null} pass
 * @property {boolean} ssa
 * @property {string | null} target
 * @property {string | null} cpu
 * @property {ModelName} model The one chosen, or what `auto` stands for.
 * @property {{ line: number, reason: string } | null} notForLlvm Why `graphics` and `compute` do not apply.
 * @property {Bank[]} banks
 * @property {Bank[]} shownBanks Those in use, the leading one first; never none.
 * @property {number} blockCount
 * @property {number} rowCount
 * @property {ByBank<Peak>} peaks
 * @property {BlockOutline[]} blocks
 * @property {LoopOutline[]} loops
 * @property {RegisterOutline[]} registers
 * @property {Diagnostic[]} diagnostics About this function under this model.
 */

/**
 * Each list has an item for each row.
 * @typedef {object} Profile
 * @property {number[]} lines
 * @property {ByBank<number[]>} pressure
 * @property {ByBank<number[]>} need
 */

/**
 * @typedef {object} NextUse
 * @property {Integer | null} distance
 * @property {number} [exits] Under `exact` only.
 * @property {string} [reason] Why the distance is null.
 * @property {"plain" | "loop-weighted" | "overflowed"} kind
 * @property {number | null} useRow
 */

/**
 * @typedef {object} LiveRegisterFacts
 * @property {string} register
 * @property {number} id
 * @property {number} weight What it adds to its bank's pressure here.
 * @property {string | null} liveLanes Null when all of it is live.
 * @property {number | null} defRow
 * @property {(NextUse & { subregister: string })[]} [lanes] All of its parts, when it has several.
 */

/** @typedef {NextUse & LiveRegisterFacts} LiveRegister */

/**
 * @typedef {object} RowText
 * @property {number} row
 * @property {number} block
 * @property {number} line
 * @property {string} text
 * @property {string} opcode
 * @property {SourceLocation} [source]
 * @property {{ file: string, line: number }} [userSource] For inlined library code, the line that calls it.
 */

/**
 * @typedef {object} RowFacts
 * @property {ByBank} pressure
 * @property {ByBank} need
 * @property {number[]} defs Registers.
 * @property {number[]} uses Registers, a PHI's operands included.
 * @property {number} liveCount How many registers pass the filter, whatever the limit.
 * @property {LiveRegister[]} distances Furthest first.
 */

/** @typedef {RowText & RowFacts} Row */

/**
 * @typedef {object} RowFilter
 * @property {Bank} [bank]
 * @property {number[]} [registers]
 * @property {number} [limit] Only the first so many of each row.
 * @property {"distance" | "size"} [order] The furthest first, as by default; or the widest.
 */

/**
 * @typedef {object} Part
 * @property {"rest-of-block" | "blocks-passed" | "loop-weight" | "head-of-block" | "adjustment"} kind
 * @property {Integer} amount
 * @property {string} label
 */

/**
 * The parts add up to the distance, as 64-bit integers that wrap round. `path` lists the blocks from
 * the row's to the use's. Both are empty when there is no distance.
 * @typedef {NextUse & { parts: Part[], path: number[] }} Explanation
 */

/**
 * @typedef {object} Disagreement
 * @property {number} row
 * @property {Record<ModelName, number | null>} furthest The register that each model picks.
 */

export {};
