// What a register budget would cost, what the peak costs in occupancy, and where its values come from.
// Rows, blocks and registers are known by their index, as in the outline.

/** @import { Bank, ByBank, ModelName, SourceLocation } from "./report.js" */

/**
 * A store to, or a load from, a register's stack slot. It runs just before the instruction at `line`,
 * unless it has an `edge`: then it runs on that edge, and `line` only says where to show it.
 *
 * To replay a plan, as tests/budget/replay.js does: all live-ins start in registers. At one place the spills run
 * first, then an edge's PHIs all at once, then the reloads. Evictions are not listed: a lane takes a register from
 * its def or reload to its last read or spill before the next reload. A PHI's spill takes its operand from the slot
 * if it has been stored and is of the same register file.
 * @typedef {object} Spill
 * @property {"spill" | "reload"} kind
 * @property {string} register
 * @property {number} line
 * @property {number} loopDepth
 * @property {number | null} row The row at `line`; null on an edge beside a block without rows.
 * @property {number} id The register's index.
 * @property {Bank} bank
 * @property {number} weight How many 32-bit registers it moves.
 * @property {string} [lanes] Such as "sub0_sub1", when it moves only these.
 * @property {boolean} cheap The value is a constant or an IMPLICIT_DEF, so it could be made again instead.
 * @property {{ from: string | null, to: string }} [edge] Block names; `from` is null at the function's start.
 * @property {{ result: string, operand: string }} [phi] It carries out this PHI on the edge: a spill puts
 *   the operand into the result's slot, and a reload puts the operand's slot into the result's register.
 */

/**
 * @typedef {object} SpillCounts
 * @property {number} spills Items of the plan, whatever their widths.
 * @property {number} reloads
 * @property {number} cheapReloads How many of the reloads are of cheap values.
 * @property {number} stored The same three as the compiler's spills are counted: on a GPU, in 32-bit registers.
 * @property {number} reloaded
 * @property {number} cheapReloaded
 */

/**
 * @typedef {object} BankBudgetFacts
 * @property {number} budget
 * @property {number} peak The greatest pressure without a budget.
 * @property {boolean} replanned The compiler spilled in this bank. The plan starts from all that is live, takes the
 *   place of those spills, and names each value by the register that it was defined in.
 * @property {number} resultingPeak The greatest need with it.
 * @property {{ budget: number, row: number | null, line: number | null }} least The smallest budget that
 *   works, and the instruction that needs it.
 * @property {string | null} error Names that instruction when the budget is smaller. The bank then has no plan.
 * @property {(SpillCounts & { loopDepth: number })[]} byDepth By rising depth; only depths that have any.
 */

/** @typedef {SpillCounts & BankBudgetFacts} BankBudget */

/**
 * A budget that is too small is no failure of the call: see each bank's `error`.
 * @typedef {object} SpillPlan
 * @property {ModelName} model
 * @property {string} note What the plan is and is not; show it with the plan.
 * @property {ByBank<BankBudget>} budget For each bank that was given one.
 * @property {Spill[]} spills By line; at one place, in the order in which they run.
 * @property {ByBank<number[]>} need For those banks, each row's need once the plan is carried out.
 */

/**
 * A live register, with the instruction that made it.
 * @typedef {object} Value
 * @property {string} register
 * @property {number} id
 * @property {Bank} bank
 * @property {number} weight What it adds to its bank.
 * @property {{ row: number, line: number, text: string, opcode: string, source?: SourceLocation } | null} def
 */

/**
 * Rows in a run whose need is over a limit.
 * @typedef {object} Stretch
 * @property {number} firstRow
 * @property {number} lastRow
 * @property {number} firstLine
 * @property {number} lastLine
 * @property {number} need The greatest of its rows.
 * @property {number} peakRow
 * @property {number} idleCount How many values are live all through it and not used in it.
 * @property {number} idleWeight What they add up to.
 * @property {Value[]} idle The widest 32 of them.
 */

/**
 * @typedef {object} Cut
 * @property {Bank} bank
 * @property {number} limit
 * @property {number} fewer The bank's peak less the limit.
 * @property {number} stretchCount
 * @property {Stretch[]} stretches The highest 32, highest first.
 */

/**
 * @typedef {object} Occupancy
 * @property {{ name: string, waveSizes: number[] }[]} [cpus] Those that can be chosen, each with its default
 *   wave size first. A report leaves this out.
 * @property {string | null} cpu The one chosen, or else the one that the input names.
 * @property {number | null} waveSize
 * @property {number | null} waves An upper bound on the waves per SIMD; null when `message` says why not.
 * @property {string} message The result in a sentence.
 * @property {number} vgprs The peak.
 * @property {number} agprs The peak.
 * @property {boolean | null} fits Null when the outcome is unknown. False when a peak is beyond what a wave can have, so that the allocator must spill.
 * @property {{ vgprs: number, waves: number }[]} thresholds For the chart: the most VGPRs that give so many
 *   waves beside this function's AGPRs, by rising `vgprs`.
 * @property {{ waves: number, message: string, cuts: Cut[] } | null} next All of its cuts are needed for
 *   these waves; there is nearly always one. Null at the top.
 */

/**
 * @typedef {object} SourceGroup
 * @property {string | null} file Null, with `line`, for the values whose def has no location.
 * @property {number | null} line
 * @property {ByBank} weight Only the banks that it has values of.
 * @property {Value[]} values
 */

/**
 * What takes registers while a row runs, so that each bank's weights add up to the row's need.
 * @typedef {object} SourceGroups
 * @property {number} row
 * @property {boolean} located Whether any of the values has a location.
 * @property {ByBank} total The row's need.
 * @property {SourceGroup[]} groups Heaviest first, in the bank if one is given, and the one without a location last.
 */

export {};
