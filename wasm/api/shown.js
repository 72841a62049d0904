// The user's text where JS prints it: file names, and messages from before the core is loaded or after it has
// failed. tests/exports/escapes.test.js holds this against core/support/escape.c.

/**
 * Spells out what could steer a terminal, or break or reorder a line. A tab is a space.
 * @param {string} text
 */
export const shown = (text) =>
  text
    .replaceAll("\t", " ")
    .replace(/[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, (character) =>
      encodeURIComponent(character).replaceAll("%", "\\"),
    );
