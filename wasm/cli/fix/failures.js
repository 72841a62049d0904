// A compile that gave no code, in words.

/** @import { Compiled } from "./types.js" */
/** @import { Workspace } from "./workspace.js" */

/**
 * Undefined when it is the time for the whole that is up, which says nothing of the build.
 * @param {Workspace} workspace
 * @param {{ failure?: string, timedOut?: boolean }} [ending]
 * @returns {Compiled | undefined}
 */
export function failureOf(workspace, ending) {
  if (!ending || (ending.timedOut && workspace.secondsLeft < 0.1)) return undefined;
  if (ending.timedOut)
    return { failure: `over the --compile-timeout of ${workspace.limits.compileSeconds} s` };
  return { failure: ending.failure ?? "the compiler crashed" };
}
