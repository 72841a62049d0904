// The temporary folder, the processes and the clock of one `nextuse fix`. Closing it leaves none of them behind.
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { cannot } from "../failure.js";

/** @typedef {{ jobs: number, seconds: number, compileSeconds: number }} Limits */
/** @typedef {{ status: number | null, signal: string | null, timedOut: boolean, complaints: string }} Ending */

const SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]);
/** How long a process gets to end. A launcher, such as torchrun, must stop workers that have left its group. */
export const GRACE_MS = 2000;
const MOST_COMPLAINTS = 64 * 1024;

/**
 * @param {number | undefined} leader
 * @param {NodeJS.Signals} signal
 */
function signalGroup(leader, signal) {
  try {
    if (leader) process.kill(-leader, signal);
  } catch {
    // They have all ended.
  }
}

export class Workspace {
  /** @type {Set<() => Promise<unknown>>} */
  #stoppers = new Set();
  /** @type {(() => void)[]} */
  #waiting = [];
  #running = 0;
  #path = "";
  #deadline;
  /** @type {Promise<void> | undefined} */
  #closed;
  /** @type {NodeJS.Signals | undefined} */
  interruption;

  /** @param {Limits} limits */
  constructor(limits) {
    this.limits = limits;
    this.#deadline = Date.now() + limits.seconds * 1000;
  }

  /** It is made at the first need. Until then there is nothing to clear away, and a signal may end us at once. */
  get path() {
    if (this.#path) return this.#path;
    for (const signal of SIGNALS) process.on(signal, this.#interrupt);
    try {
      this.#path = mkdtempSync(join(resolve(tmpdir()), "nextuse-"));
    } catch (error) {
      throw cannot(`make a temporary folder in '${tmpdir()}'`, error);
    }
    return this.#path;
  }

  /** @param {NodeJS.Signals} signal */
  #interrupt = (signal) => {
    this.interruption = signal;
    this.close();
  };

  get secondsLeft() {
    return this.#closed ? 0 : Math.max(0, (this.#deadline - Date.now()) / 1000);
  }

  /** @param {string} name */
  folder(name) {
    mkdirSync(join(this.path, name), { recursive: true });
    return join(this.path, name);
  }

  /** @param {() => Promise<unknown>} stop */
  onClose(stop) {
    this.#stoppers.add(stop);
  }

  /**
   * Waits for a core, and gives the compile a folder and its seconds. Undefined when the time for the whole is up.
   * @template T
   * @param {(folder: string, seconds: number) => Promise<T>} compile
   */
  async inTurn(compile) {
    if (this.#running < this.limits.jobs) this.#running++;
    else await new Promise((resume) => this.#waiting.push(() => resume(undefined)));
    try {
      const seconds = Math.min(this.limits.compileSeconds, this.secondsLeft);
      return seconds > 0 ? await compile(mkdtempSync(join(this.path, "job-")), seconds) : undefined;
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }

  /**
   * Runs a program in a process group of its own, which ends with it. Throws when it cannot be started.
   * @param {string[]} words
   * @param {{ env: NodeJS.ProcessEnv, seconds?: number, isUsers?: boolean }} how The user's own command keeps standard
   *   input, and prints to standard error. Of any other, the end of standard error is kept.
   * @returns {Promise<Ending>}
   */
  run([program, ...args], { env, seconds, isUsers = false }) {
    if (this.#closed) return Promise.reject(new Error("it was stopped"));
    const child = spawn(program, args, {
      env: { ...process.env, ...env },
      detached: true,
      stdio: isUsers ? [0, 2, 2] : ["ignore", "ignore", "pipe"],
    });
    let [complaints, timedOut] = ["", false];
    child.stderr?.on("data", (text) => {
      complaints = (complaints + text).slice(-MOST_COMPLAINTS);
    });
    child.on("exit", () => signalGroup(child.pid, "SIGKILL"));
    const stop = async () => {
      signalGroup(child.pid, isUsers ? "SIGTERM" : "SIGKILL");
      const impatience = setTimeout(() => signalGroup(child.pid, "SIGKILL"), GRACE_MS);
      await ending.catch(() => {});
      clearTimeout(impatience);
    };
    const expire = () => {
      timedOut = true;
      stop();
    };
    const timer = seconds === undefined ? undefined : setTimeout(expire, seconds * 1000);
    this.onClose(stop);
    /** @type {Promise<Ending>} */
    const ending = new Promise((end, fail) => {
      child.on("error", (error) => fail(cannot(`run '${program}'`, error)));
      child.on("close", (status, signal) => end({ status, signal, timedOut, complaints }));
    });
    return ending.finally(() => {
      clearTimeout(timer);
      this.#stoppers.delete(stop);
    });
  }

  close() {
    this.#closed ??= Promise.all([...this.#stoppers].map((stop) => stop())).then(() => {
      if (this.#path) rmSync(this.#path, { recursive: true, force: true, maxRetries: 3 });
      for (const signal of SIGNALS) process.off(signal, this.#interrupt);
      // It ends by the same signal, so that a shell's loop stops too.
      if (this.interruption) process.kill(process.pid, this.interruption);
    });
    return this.#closed;
  }
}
