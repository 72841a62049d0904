// The options that stand in for an input's own settings.

/** @import { WhatIf } from "../api/index.js" */

export const WHAT_IFS = /** @type {const} */ ([
  "cpu",
  "wave",
  "workgroup",
  "wavesPerEu",
  "lds",
  "maxRegisters",
]);

/**
 * Only those that the user gave.
 * @param {WhatIf} options
 * @returns {WhatIf}
 */
export const whatIfOf = (options) =>
  Object.fromEntries(
    WHAT_IFS.flatMap((name) => (options[name] === undefined ? [] : [[name, options[name]]])),
  );
