// The options of a CUDA command that limit registers. A candidate is compiled without them: they would override its own
// flags, and even where an attribute beats them, they change the code that ptxas is given.

const TO_PTXAS = /^(-Xptxas|--ptxas-options|-Xcuda-ptxas)(?:=(.*))?$/;
const LIMIT = /^--?(maxrregcount|minnctapersm|override-directive-values)(=|$)/;
const LIMIT_BEFORE_VALUE = /^--?(maxrregcount|minnctapersm)$/;

/**
 * @param {string[]} words
 * @returns {{ limits: string[], others: string[] }} Each is words of a command.
 */
export function ptxasLimitsIn(words) {
  /** @type {ReturnType<typeof ptxasLimitsIn>} */
  const sorted = { limits: [], others: [] };
  let previous = "";
  /** @param {string} option */
  const sideOf = (option) => {
    const isLimit = LIMIT.test(option) || LIMIT_BEFORE_VALUE.test(previous);
    previous = option;
    return isLimit ? sorted.limits : sorted.others;
  };
  for (let i = 0; i < words.length; i++) {
    const [, passer, attached] = TO_PTXAS.exec(words[i]) ?? [];
    if (!passer) {
      sideOf(words[i]).push(words[i]);
      continue;
    }
    const asGiven = attached === undefined ? [passer, words[++i] ?? ""] : [words[i]];
    const options = (attached ?? asGiven[1]).split(/[,\s]+/);
    const sides = options.map(sideOf);
    // A list such as "-v,-maxrregcount=32" is taken apart only where it has to be.
    if (new Set(sides).size === 1) sides[0].push(...asGiven);
    else for (const [at, side] of sides.entries()) side.push(passer, options[at]);
  }
  return sorted;
}
