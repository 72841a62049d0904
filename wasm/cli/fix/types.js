// What the parts of `nextuse fix` hand to each other. docs/fix.md describes a `Finding`, which its JSON prints.

/** @import { FileDiagnostic, Kernel } from "../../api/index.js" */
/** @import { Job } from "../job.js" */
/** @import { Build } from "./builds.js" */
/** @import { Workspace } from "./workspace.js" */

/** @typedef {string | number | boolean | null} Value */
/** @typedef {Record<string, Value>} Change By the names of tunables. */

/**
 * An option, a constant or a flag that the search may change. core/analysis/fix/builds.h has the movements.
 * @typedef {object} Tunable
 * @property {string} name
 * @property {Value} value
 * @property {"told" | "warps" | "stages" | "size" | "waves" | "registers"} movement
 * @property {Value[]} [choices]
 */

/**
 * @typedef {object} Compiled
 * @property {Build} [build]
 * @property {string} [failure] Why there is none.
 * @property {() => boolean} [isSame] Whether its code is that of the user's own build.
 */

/**
 * A kernel that a candidate's flags leave worse off. `effect` says how, in words that follow its name.
 * @typedef {Pick<Kernel, "name" | "demangled" | "cpu" | "file"> & { effect: string }} Harm
 */

/**
 * @typedef {object} Spelling
 * @property {string} paste A `triton.Config`, or an attribute for the source.
 * @property {boolean} [pasteCompiled] False when the figures come from flags that stand in for `paste`.
 * @property {string[]} [flags] The compiler's flags that do the same, to every kernel of the file, and harm none.
 * @property {Harm[]} [harms] Why there are no `flags`.
 * @property {string[]} [remove] The words of the user's command that the candidate was compiled without.
 * @property {string} [caveat] What else the user must see to.
 */

/**
 * A kernel, and the means to compile it again.
 * @typedef {object} Subject
 * @property {Kernel} before
 * @property {Tunable[]} tunables
 * @property {(change: Change) => Promise<Compiled | undefined>} compile Undefined when the time for the whole is up.
 * @property {(advice: { lever: string, value?: Value }) => Change} follow One of the verdict's levers, as tunables.
 *   "*" is the tile.
 * @property {(change: Change) => Spelling | Promise<Spelling>} spell
 * @property {string} [furtherStep] What else to try when nothing here cures it.
 */

/** @typedef {{ change: Change, verdict?: Kernel, failure?: string }} Attempt */

/**
 * @typedef {object} Finding
 * @property {string} name
 * @property {Kernel} before
 * @property {boolean} needsCure
 * @property {boolean | null} reproduced Null when it was not compiled again.
 * @property {Kernel} [unchanged] The build without a change, where that differs from `before`.
 * @property {string} [failure] Why there was no search.
 * @property {boolean} cured
 * @property {boolean} finished False when the time was up first.
 * @property {({ change: Change, verdict: Kernel } & Spelling)[]} candidates
 * @property {Attempt[]} tried
 * @property {string} [furtherStep]
 */

/**
 * @typedef {object} Context
 * @property {Job} job
 * @property {Workspace} workspace
 * @property {FileDiagnostic[]} diagnostics To add to.
 * @property {number} minWaves
 */

export {};
