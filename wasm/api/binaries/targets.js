// Targets as code objects name them: "gfx90a:sramecc+:xnack-", "sm_90a".

/** @param {string} target */
const featuresOf = (target) => target.split(":").slice(1);

/** @param {string} target */
export const processorOf = (target) => target.split(":")[0].replace(/^(sm_\d+)[af]$/, "$1");

/**
 * Whether code for `target` is what is meant by `asked`. A feature that either leaves out may be on or off.
 * @type {(target: string, asked: string) => boolean}
 */
export function isFor(target, asked) {
  const opposites = featuresOf(asked).map(
    (feature) => feature.slice(0, -1) + (feature.endsWith("+") ? "-" : "+"),
  );
  const [own, wanted] = [target, asked].map((id) => id.split(":")[0]);
  return (
    (own === wanted || processorOf(own) === wanted) &&
    !featuresOf(target).some((has) => opposites.includes(has))
  );
}

/**
 * Whether `asked` stands in for the processor of a file that has these targets, and does not choose among them.
 * @type {(targets: string[], asked: string) => boolean}
 */
export function isWhatIf(targets, asked) {
  const [only, second] = new Set(targets.map(processorOf));
  if (only === undefined || second !== undefined) return false;
  return only !== processorOf(asked) && only.startsWith("sm_") === asked.startsWith("sm_");
}
