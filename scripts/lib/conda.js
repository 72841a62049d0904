// Programs from conda-forge, which Debian lacks.
import { rmSync } from "node:fs";
import { succeeds } from "./run.js";

/**
 * Makes an environment, and gives the reason if it cannot.
 * @param {string} prefix
 * @param {string[]} packages
 * @param {string[]} [alone] More packages, without those that they depend on.
 */
export function makeEnvironment(prefix, packages, alone = []) {
  const conda = ["micromamba", "mamba", "conda"].find((name) =>
    succeeds("sh", ["-c", `command -v ${name} >/dev/null`]),
  );
  const names = [...packages, ...alone].join(", ");
  if (!conda) return `Fetching ${names} needs micromamba, mamba or conda on PATH.`;
  const options = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  const isMade =
    succeeds(conda, ["create", ...options, ...packages]) &&
    (alone.length === 0 || succeeds(conda, ["install", ...options, "--no-deps", ...alone]));
  if (isMade) return undefined;
  rmSync(prefix, { recursive: true, force: true });
  return `${conda} could not fetch ${names} from conda-forge.`;
}
