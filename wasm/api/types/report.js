// The report, as `report()` and `--format json` give it.

/** @typedef {"graphics" | "compute" | "exact"} ModelName */
/** @typedef {ModelName | "auto"} ModelChoice */
/** @typedef {"sgpr" | "vgpr" | "agpr" | "gpr" | "fpr" | "vector" | "predicate" | "uniform" | "reg"} Bank */

/**
 * AMDGPU has `sgpr`, `vgpr` and `agpr`. x86-64, AArch64, RISC-V and Hexagon have some of `gpr`, `fpr`,
 * `vector` and `predicate`. Other targets, and registers of unknown class, have `reg`.
 * @template [T=number]
 * @typedef {Partial<Record<Bank, T>>} ByBank
 */

/**
 * A string when it is beyond 2^53.
 * @typedef {number | string} Integer
 */

/**
 * @typedef {object} Diagnostic
 * @property {"note" | "warning" | "error"} severity
 * @property {number | null} line From 1, in the text as it was pasted.
 * @property {number | null} column From 1, in bytes of UTF-8.
 * @property {string} message
 * @property {string} [command] A shell command to copy.
 * @property {string} [function] In a report or an overview, the name of the one that it is about.
 */

/**
 * @typedef {object} SourceLocation
 * @property {string} file
 * @property {number} line
 * @property {number} column
 */

/**
 * @typedef {object} LaneDistance
 * @property {string} subregister Such as "sub1" or "sub0_sub1".
 * @property {Integer | null} distance
 * @property {number} [exits]
 * @property {string} [reason]
 */

/**
 * @typedef {object} Distance
 * @property {string} register
 * @property {Integer | null} distance Null when LLVM leaves the register out.
 * @property {number} [exits] Loops left on the way; under `exact` only.
 * @property {string} [reason] Why the distance is null.
 * @property {LaneDistance[]} [lanes] The lanes that differ from their register.
 */

/**
 * @typedef {object} ReportInstruction
 * @property {number} line
 * @property {string} text
 * @property {SourceLocation} [source]
 * @property {ByBank} pressure
 * @property {ByBank} need
 * @property {Distance[]} distances Furthest first.
 */

/**
 * @typedef {object} ReportBlock
 * @property {string} name
 * @property {string[]} successors
 * @property {number} loopDepth
 * @property {ReportInstruction[]} instructions
 */

/**
 * A bank's greatest need, and the first row that has it. The place is null when the need is 0.
 * @typedef {object} Peak
 * @property {number} need
 * @property {number | null} row Counted from 0 through the function.
 * @property {number | null} line
 * @property {string | null} block
 */

/**
 * @typedef {object} ReportFunction
 * @property {string} name
 * @property {string} [demangled] Of a C++ symbol.
 * @property {string | null} pass
 * @property {boolean} ssa
 * @property {ModelName} model
 * @property {ByBank<Peak>} peaks
 * @property {import("./verdict.js").VerdictRecord} verdict
 * @property {import("./budget.js").Occupancy} [occupancy] When the CPU is known.
 * @property {ByBank<import("./budget.js").BankBudget>} [budget] With a budget.
 * @property {import("./budget.js").Spill[]} [spills] With a budget.
 * @property {import("./real-spills.js").SpillDetails} [realSpills] When the compiler spilled.
 * @property {import("./fill.js").FillSizes} [fill] At the peak, when a register is used.
 * @property {import("./fill.js").PrivateLine[]} [privateScratch] When scratch is used for more than spills.
 * @property {ReportBlock[]} blocks
 */

/**
 * @typedef {object} Report
 * @property {1} version
 * @property {ReportFunction[]} functions
 * @property {Diagnostic[]} diagnostics
 */

export {};
