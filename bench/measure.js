// Timing of whole processes, and of calls.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SCRATCH } from "./inputs.js";

/** @typedef {{ milliseconds: number, megabytes: number }} Cost */

/** @param {number[]} numbers */
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * Runs a command once under GNU time, with its output going to a file.
 * @param {string[]} command
 * @returns {Cost & { output: () => string } | null} Null when it fails.
 */
export function runOnce(command) {
  const [outputPath, memoryPath] = [join(SCRATCH, "output"), join(SCRATCH, "memory")];
  const output = openSync(outputPath, "w");
  // Node reads this file of certificates at every start, which can take longer than all our work.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const start = performance.now();
  const result = spawnSync("time", ["-f", "%M", "-o", memoryPath, ...command], {
    env,
    stdio: ["ignore", output, "ignore"],
  });
  const milliseconds = performance.now() - start;
  closeSync(output);
  if (result.error)
    throw new Error("the benchmark needs GNU time: apt-get install time", { cause: result.error });
  if (result.status !== 0) return null;
  return {
    milliseconds,
    megabytes: Number(readFileSync(memoryPath, "utf8")) / 1024,
    output: () => readFileSync(outputPath, "utf8"),
  };
}

/**
 * For each command, the median cost of up to 21 runs, fewer when they are long, and the output of the first.
 * The commands take turns, so that a busy spell of the machine slows them alike.
 * @param {string[][]} commands
 * @param {() => void} [eachRound] Takes its turn with them.
 * @returns {(Cost & { output: string } | null)[]} Null for a command that fails.
 */
export function measureProcesses(commands, eachRound) {
  const series = commands.map((command) => {
    const first = runOnce(command);
    return first && { command, output: first.output(), runs: [first] };
  });
  for (let round = 1; round < 21; round++) {
    eachRound?.();
    for (const { command, runs } of series.filter((one) => one !== null)) {
      if (round * runs[0].milliseconds > 20_000) continue;
      const run = runOnce(command);
      if (!run) throw new Error(`${command.join(" ")} failed after it had worked`);
      runs.push(run);
    }
  }
  return series.map(
    (one) =>
      one && {
        milliseconds: median(one.runs.map((run) => run.milliseconds)),
        megabytes: median(one.runs.map((run) => run.megabytes)),
        output: one.output,
      },
  );
}

/** @param {string[]} command */
export const measureProcess = (command) => measureProcesses([command])[0];

/**
 * In milliseconds.
 * @param {() => unknown} work
 */
export function timeCall(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}
