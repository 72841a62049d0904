// The kernels of Triton's cache, compiled again from their .ttir by the user's own Triton.
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { diagnostic, isError } from "../../api/error.js";
import { stemOf } from "../../api/kernels/files.js";
import { textOf } from "../inputs.js";
import { surveyPaths } from "../overview.js";
import { bytesOf } from "./entry-files.js";
import { checkVersion, listenForServers, PYTHON_FOLDER, releaseOf } from "./triton-servers.js";
import { tritonSubject } from "./triton-subject.js";

/** @import { TritonServer } from "./triton-servers.js" */
/** @import { TritonKernel } from "./triton-subject.js" */
/** @import { Context } from "./types.js" */

/** @typedef {{ server: TritonServer, version: string, python: string }} Triton */

/**
 * @param {Context} context
 * @param {string[]} pythons The first that has Triton is taken.
 * @returns {Promise<Triton>}
 */
async function startTriton({ workspace, diagnostics }, pythons) {
  /** @type {(started: Omit<Triton, "python">) => void} */
  let onStart = () => {};
  const env = await listenForServers(workspace, ({ version }, server) => onStart({ server, version }));
  const reasons = [];
  for (const python of pythons) {
    /** @type {Omit<Triton, "python"> | string} */
    const started = await new Promise((give) => {
      onStart = give;
      setTimeout(give, workspace.secondsLeft * 1000, `'${python}' did not start in time`).unref();
      workspace.run([python, join(PYTHON_FOLDER, "nextuse_compile.py")], { env }).then(
        ({ complaints }) =>
          give(`'${python}' has no Triton (${complaints.trim().split("\n").at(-1) || "it ended"})`),
        (error) => give(error.message),
      );
    });
    if (typeof started === "string") {
      reasons.push(started);
      continue;
    }
    const warning = checkVersion(started.version, `'${python}'`);
    if (warning) diagnostics.push(diagnostic("warning", warning));
    return { ...started, python };
  }
  throw new Error(`${reasons.join("; ")}. Name the Python that compiled these kernels with --python`);
}

/**
 * The kernels under the paths that have Triton's metadata beside them.
 * @param {Context} context
 * @param {string[]} paths
 */
export async function readEntries({ job, diagnostics }, paths) {
  const { overview } = await surveyPaths(job, paths, {}, { quiet: true });
  // A kernel that was not read may be one that spills.
  for (const item of overview.diagnostics)
    if (isError(item) || item.unread) diagnostics.push({ ...item, severity: "error" });
  const records = overview.functions.filter(({ configuration, callable }) => configuration && !callable);
  return records.map((before) => {
    const stem = stemOf(before.file ?? "");
    return { before, stem, metadata: JSON.parse(textOf(`${stem}.json`) ?? "") };
  });
}

/**
 * @param {Context} context
 * @param {string[]} paths
 * @param {string} [python]
 */
export async function subjectsInCache(context, paths, python) {
  const entries = await readEntries(context, paths);
  if (entries.length === 0)
    throw new Error(
      `'${paths.join("', '")}' has no entry of Triton's cache; for any other kernel, give its compiler's command after --`,
    );
  /** @type {Promise<Triton> | undefined} Started at the first compile, since kernels that fit need none. */
  let starting;
  return entries.map((entry) => {
    /** @type {TritonKernel["compile"]} */
    async function compile(job) {
      const ir = bytesOf(`${entry.stem}.ttir`);
      if (!ir) return { failure: "its entry has no .ttir; give the command that compiles it, after --" };
      starting ??= startTriton(context, python ? [python] : ["python3", "python"]);
      const triton = await starting;
      const made = String(entry.metadata.triton_version ?? "before 3.4");
      if (releaseOf(made) !== releaseOf(triton.version))
        return {
          failure: `Triton ${made} compiled it, and '${triton.python}' has ${triton.version}; name the right Python with --python`,
        };
      const source = join(job.folder, `${basename(entry.stem)}.ttir`);
      writeFileSync(source, ir);
      return triton.server.compile({ ...job, source, metadata: entry.metadata });
    }
    return tritonSubject(context, { ...entry, compile });
  });
}
