import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { CLI } from "./nextuse.js";

/** Runs `nextuse serve` until the test `t` ends, and gives the URL that it prints. */
export async function serve(t, args, { cli = CLI, input = "" } = {}) {
  const child = spawn(process.execPath, [cli, "serve", "--port=0", ...args], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  t.after(() => child.kill() && closed);
  child.stdin.end(input);
  for await (const line of createInterface(child.stdout)) return new URL(line);
  throw new Error("nextuse serve printed no address");
}
