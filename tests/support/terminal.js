import { CLI, runProgram, toolPath } from "./nextuse.js";

/** Runs a shell command on a terminal of its own, in which `nextuse` is the command line. */
export function runOnTerminal(command, variables) {
  const env = { PATH: process.env.PATH, TERM: "xterm", NODE: process.execPath, CLI, ...variables };
  return runProgram(toolPath("script"), ["-qec", command.replace("nextuse", '"$NODE" "$CLI"'), "/dev/null"], {
    env,
  });
}
