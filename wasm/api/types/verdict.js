// Whether a function spills, why, and what would stop it. docs/verdict.md gives the rules.
// What the input cannot tell is null, never a guess.

/** @import { Bank, ByBank, Diagnostic } from "./report.js" */

/**
 * The settings that an input was really built with, such as those of Triton's .json. They are no what-if.
 * The keys are `language`, `version` (Triton's), `lds` (bytes given at launch), `workgroup`, `wavesPerEu`,
 * `maxRegisters`, `tensorMemory` (columns), `stages` and `hint`.
 * @typedef {Record<string, string | number>} Built
 */

/**
 * Each stands in for the input's own, to supply what the text lacks or to ask "what if".
 * @typedef {object} WhatIf
 * @property {string} [cpu] In any way that LLVM names it: "gfx942", "gfx90a:xnack+", "fiji".
 * @property {number} [wave] 32 or 64.
 * @property {number} [workgroup] The most threads in a workgroup.
 * @property {number} [wavesPerEu] The waves per SIMD that the compiler is asked for; 0 asks for none.
 * @property {number} [maxRegisters] A register limit, set outright; 0 sets none.
 * @property {number} [lds] Bytes for each workgroup, with those that are given at launch.
 * @property {"triton" | "hip" | "cuda" | "opencl"} [language] Whose words the advice uses.
 * @property {Built} [built]
 */

/**
 * In 32-bit registers, with each instruction counted once however often it runs.
 * @typedef {object} Traffic
 * @property {number | null} stored
 * @property {number | null} reloaded
 * @property {number | null} storedInLoops
 * @property {number | null} reloadedInLoops
 */

/** @typedef {"fits" | "tight" | "spills" | "cannot-launch" | "unknown"} Outcome */
/** @typedef {"vgpr" | "sgpr" | "gpr" | "lds" | "workgroup" | "attribute" | "hardware"} WaveLimit */
/** @typedef {"hardware" | "workgroup" | "default-workgroup" | "waves-per-eu" | "min-blocks" | "dynamic-vgprs" | "attribute"} CapCause */

/**
 * How well a figure is known. `assumed` is a default, an inference or an estimate. With `bound`, the truth is
 * this or worse. Only `read` passes a gate.
 * @typedef {"read" | "assumed" | "bound" | "unknown"} Basis
 */

/**
 * Why it spills, where the input shows that. `cap`: it would fit but for a register limit that its author set or
 * left at the default.
 * `allocator`: it fits, and was spilled all the same. `loop`: what it holds from one trip of a loop to
 * the next is over the limit in any order of the instructions. `order`: that part fits, and the rest does not.
 * `call`: on a CPU, more is live across a call than the call keeps. `callee`: a function that is not inlined has a lower
 * limit than its kernel.
 * @typedef {"cap" | "allocator" | "loop" | "order" | "call" | "callee"} Fault
 */

/**
 * A call, and the registers of one bank.
 * @typedef {object} CallCrowding
 * @property {number} row
 * @property {number} line
 * @property {string | null} callee
 * @property {number} live What the values take that are live on both sides of it.
 * @property {number} kept What it keeps of the registers that the allocator may use.
 * @property {number | null} keptBits How much it keeps of each, when some values are too wide for that.
 * @property {number} over The part of `live` that has no room.
 * @property {string[]} values Their registers, or after allocation their spill slots.
 */

/**
 * One bank of a CPU.
 * @typedef {object} BankVerdict
 * @property {Outcome} outcome
 * @property {number} demand Its peak, with the values that wait in spill slots.
 * @property {number} cap The registers that the allocator may use.
 * @property {number} over
 * @property {number | null} row Where `demand` is.
 * @property {number | null} line
 * @property {Traffic} spills In accesses to the stack: counted after allocation, and estimated before it.
 * @property {CallCrowding | null} call The worst one; null when nothing is live across any.
 * @property {number} crowdedCalls How many calls have values without room.
 */

/**
 * One function, with all that it calls, in a few figures.
 * @typedef {object} VerdictFigures
 * @property {string | null} [file]
 * @property {number} [index] Among the functions of its text. A report leaves this out.
 * @property {string} name As in the text.
 * @property {string} [demangled] Of a C++ symbol.
 * @property {string | null} pass
 * @property {number} line Where the function starts.
 * @property {"virtual" | "allocated" | "assembly" | "counts"} stage
 * @property {string | null} machine "AMDGPU", "NVIDIA", "x86-64".
 * @property {string | null} cpu
 * @property {string} [targetId] Where the code was compiled for some features, such as "gfx90a:xnack+".
 * @property {"triton" | "hip" | "opencl" | null} language What it was written in. CUDA counts as "hip".
 * @property {Outcome} outcome `tight` is under the register limit, but so near that the allocator may spill.
 * @property {Fault | null} fault
 * @property {string} message The verdict in a few sentences, ending with what to change.
 * @property {string[]} assumed A sentence for each default that was taken, and each limit of the answer.
 * @property {boolean} whole False for a fragment, or a function that lost lines.
 * @property {true} [callable] For a GPU function that is called by other code, and not launched.
 * @property {ByBank | null} peaks
 * @property {number | null} demand Register pressure: the most vector registers wanted at one instruction, spilled
 *   values included.
 * @property {number | null} cap The register limit: the vector registers that the allocator may use.
 * @property {CapCause | null} capSetBy
 * @property {ByBank<number | null> | null} used As the compiler counts them; after allocation only.
 * @property {number | null} scratch Bytes for each thread.
 * @property {number | null} lds Bytes for each workgroup.
 * @property {number | null} workgroup The most threads in one.
 * @property {number | null} wavesPerEu
 * @property {number | null} waveSize
 * @property {(Traffic & { counted: boolean }) | null} spills Vector registers to and from scratch: `counted` in
 *   allocated code, and otherwise the spill plan's estimate at the limit. The function's own.
 * @property {Traffic | null} calleeSpills Those of all that it calls. The table and the gate go by the sum.
 * @property {number} [statedStores] The compiler's own count of spill stores. AMD's includes some of those to AGPRs.
 * @property {Traffic | null} agprSpills VGPRs spilled to AGPRs.
 * @property {Traffic | null} sgprSpills SGPRs spilled to the lanes of VGPRs.
 * @property {number | null} waves Per SIMD, as the compiler counts them.
 * @property {number | null} residentWaves Those of them that make up whole workgroups.
 * @property {WaveLimit[]} limitedBy
 * @property {{ resource: "lds" | "threads" | "tensor-memory", asked: number, allowed: number }} [launch] Why it cannot be launched.
 * @property {Record<"spills" | "scratch" | "waves" | "cap" | "used" | "lds", Basis>} basis
 * @property {ByBank<BankVerdict>} [banks] On a CPU, each bank in use, the worst first. `demand` and `cap` are
 *   that one's, `spills` counts the stack accesses of them all, and `scratch` is the bytes of the spill slots.
 */

/**
 * An item of the overview, and a report's `verdict`. Under a what-if that departs from compiled code, `compiled`
 * is the verdict on that code as it is.
 * @typedef {VerdictFigures & { compiled?: VerdictFigures }} VerdictRecord
 */

/**
 * A sentence of the verdict, and where its evidence is.
 * @typedef {object} Claim
 * @property {"outcome" | "fault" | "waves" | "advice"} kind
 * @property {string} text
 * @property {"peak" | "spills" | "loop" | "call" | "settings" | null} evidence `settings` is the CPU, workgroup and so on.
 * @property {number | null} row The peak, the first reload in the deepest loop, or the loop's first row.
 * @property {number | null} line
 */

/**
 * @typedef {object} Change
 * @property {string} lever "workgroup", "waves-per-eu", "register-limit", "num_warps", "num_stages", "tile",
 *   "lds", "inline", or one of the target's own.
 * @property {number | string} value For "tile", the registers to cut; for "inline", the function.
 */

/**
 * The figures after a change; null where only compiling tells.
 * @typedef {object} Result
 * @property {number | null} cap
 * @property {number | null} waves
 * @property {number | null} residentWaves
 */

/**
 * One way that could work, with the changes that must go `with` it. Nothing was compiled to prove it.
 * @typedef {Change & Result & { with: Change[], text: string }} Try
 */

/** @typedef {AdviceGoal & Result & { tries: Try[] }} Advice The likeliest of the tries is first. */

/**
 * What has to change. Only the members that it changes are there.
 * @typedef {object} AdviceGoal
 * @property {"workgroup" | "waves-per-eu" | "min-blocks" | "dynamic-vgprs" | "attribute" | "launch" | "inline" | "fewer-registers" | "more-waves"} kind
 * @property {number} [workgroup]
 * @property {number} [wavesPerEu]
 * @property {number} [minBlocks] The second number of `__launch_bounds__`.
 * @property {number} [maxRegisters]
 * @property {number} [fewerVgprs]
 * @property {number} [fewerSgprs]
 * @property {number} [lds] The most bytes.
 * @property {number} [numWarps] In Triton, worth a try in place of `fewerVgprs`.
 */

/**
 * @typedef {object} VerdictEvidence
 * @property {string} headline Two or three words: "Spills in a loop", "Fits".
 * @property {Claim[]} claims Together they are `message`.
 * @property {Advice | null} advice
 * @property {number | null} peakRow Where `demand` is; null without code, or when it is a callee's.
 * @property {{ registers: number, row: number, line: number } | null} held The most that a loop keeps from one
 *   trip to the next, at the loop's first row.
 * @property {Traffic | null} estimate What a next-use spiller would need at the cap.
 * @property {{ [limit in WaveLimit]?: number }} limits The waves that each would allow by itself.
 * @property {Bank[]} capBanks Those that count against the cap together.
 * @property {number | null} room What `demand` is held against: the cap, or twice that where AGPRs have their own file.
 * @property {{ registers: number, waves: number }[]} thresholds The most registers that give so many waves, rising.
 * @property {{ [key in "cpu" | "wave" | "workgroup" | "wavesPerEu" | "maxRegisters" | "lds"]?: number | string }} input What the
 *   input and its build state, whatever was asked.
 * @property {{ memory: string, wave?: string, unit?: string }} words The target's: "scratch", "wave", "SIMD".
 * @property {{ key: "workgroup" | "wavesPerEu" | "maxRegisters" | "lds", label: string, least: number, most: number }[]} settings
 *   The what-ifs that the target takes as numbers.
 * @property {{ name: string, waveSizes: number[] }[]} cpus Those that can be chosen; none on a machine without waves.
 */

/** @typedef {VerdictFigures & VerdictEvidence & { compiled?: VerdictFigures & VerdictEvidence }} Verdict */

/**
 * @typedef {object} Overview
 * @property {1} version
 * @property {VerdictRecord[]} functions
 * @property {Diagnostic[]} diagnostics
 */

export {};
