// The Python processes that compile for us. python/nextuse_server.py is the other side.
import { openSync } from "node:fs";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { GRACE_MS } from "./workspace.js";

/** @import { Socket } from "node:net" */
/** @import { Workspace } from "./workspace.js" */

/** @typedef {{ stem?: string, failure?: string, timedOut?: boolean, crashed?: boolean }} Answer */

/** The bundle lies in wasm/cli, and this address is read from there. */
export const PYTHON_FOLDER = fileURLToPath(new URL("fix/python", import.meta.url));

export class TritonServer {
  #socket;
  #ended;
  #asked = 0;
  /** @type {Map<number, (answer: Answer) => void>} */
  #pending = new Map();

  /**
   * @param {Socket} socket
   * @param {(greeting: any, server: TritonServer) => void} onGreeting
   */
  constructor(socket, onGreeting) {
    this.#socket = socket;
    // It closes only once every process that has it is gone, and an error is followed by that.
    this.#ended = new Promise((end) => socket.on("close", end));
    createInterface({ input: socket })
      .on("error", () => {})
      .on("line", (line) => {
        const message = JSON.parse(line);
        if ("id" in message) return this.#pending.get(message.id)?.(message);
        socket.write("\n");
        onGreeting(message, this);
      });
  }

  /**
   * @param {{ folder: string, seconds: number } & Record<string, unknown>} job
   * @returns {Promise<Answer>}
   */
  compile(job) {
    const id = this.#asked++;
    this.#socket.write(`${JSON.stringify({ id, ...job })}\n`);
    const answer = new Promise((give) => this.#pending.set(id, give));
    return Promise.race([answer, this.#ended.then(() => ({ crashed: true }))]);
  }

  stop() {
    this.#socket.end();
    setTimeout(() => this.#socket.destroy(), GRACE_MS).unref();
    return this.#ended;
  }
}

/**
 * Gives the variables with which a Python finds us, and writes nothing outside the workspace.
 * @param {Workspace} workspace
 * @param {(greeting: any, server: TritonServer) => void} onGreeting
 */
export async function listenForServers(workspace, onGreeting) {
  if (process.platform !== "linux") throw new Error("compiling with Triton needs Linux");
  const listener = createServer((socket) => {
    const server = new TritonServer(socket, onGreeting);
    workspace.onClose(() => server.stop());
  });
  workspace.onClose(async () => listener.close());
  // A socket's address has at most 107 bytes, and the workspace's path may have more.
  const address = `/proc/self/fd/${openSync(workspace.path, "r")}/socket`;
  await new Promise((ready, fail) => listener.on("error", fail).listen(address, () => ready(undefined)));
  return {
    NEXTUSE_WORKSPACE: workspace.path,
    PYTHONDONTWRITEBYTECODE: "1",
    TMPDIR: workspace.folder("tmp"),
    TRITON_CACHE_DIR: workspace.folder("cache"),
    TRITON_CACHE_MANAGER: undefined,
    TORCHINDUCTOR_CACHE_DIR: workspace.folder("inductor"),
  };
}

/** @param {string} version Such as "3.5.1+git1a2b". */
export const releaseOf = (version) => /^\d+\.\d+/.exec(version)?.[0] ?? version;

/**
 * Throws for one that is too old, and gives a warning for one that is newer than we know.
 * @param {string} version
 * @param {string} whose
 */
export function checkVersion(version, whose) {
  const [major, minor] = releaseOf(version).split(".").map(Number);
  const message = `${whose} has Triton ${version}, and nextuse fix works with 3.4 to 3.6`;
  if (major < 3 || (major === 3 && minor < 4)) throw new Error(message);
  return major === 3 && minor <= 6 ? undefined : `${message}; trying all the same`;
}
