// nextuse serve [--port N] [--cpu TARGET] [FILE]
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { wrongCall } from "../api/error.js";
import { launchOf } from "../api/kernels/triton.js";
import { encodeSource } from "../api/permalink.js";
import { LOOPBACK, USUAL_PORT } from "./address.js";
import { parseOptions } from "./arguments.js";
import { cannot } from "./failure.js";
import { onlyPath, printResult } from "./files.js";
import { textOf, wholeText } from "./inputs.js";
import { Job } from "./job.js";
import { partsByTarget } from "./shared-folder.js";

/** @import { AddressInfo } from "node:net" */
/** @import { RequestListener, Server, ServerResponse } from "node:http" */

/** @typedef {{ address: string, read: () => Uint8Array }} ServedFile Its address is relative to the page. */

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const SITE = fileURLToPath(new URL("../../dist", import.meta.url));

/**
 * One for each target that the file has code for. It is read for each request, so that reloading the page shows
 * its changes. A pipe can be read once.
 * @param {import("../api/index.js").NextUse} nextuse
 * @param {string} path
 * @param {string} [cpu]
 * @returns {ServedFile[]}
 */
function servedFiles(nextuse, path, cpu) {
  const groups = partsByTarget(nextuse, path, { cpu });
  const name = encodeURIComponent(path === "-" ? "stdin" : basename(path));
  const isLasting = path !== "-" && statSync(path).isFile();
  return groups.map((parts) => {
    const target = groups.length > 1 ? parts[0].cpu : undefined;
    const first = wholeText(path, parts);
    const readAgain = () => wholeText(path, partsByTarget(nextuse, path, { cpu: target ?? cpu })[0]);
    return {
      address: `input/${target ? `${target}/` : ""}${name}`,
      read: isLasting ? readAgain : () => first,
    };
  });
}

/**
 * @param {ServerResponse} response
 * @param {number} status
 * @param {string | Uint8Array} body
 */
function reply(response, status, body) {
  response.writeHead(status, { "content-type": "text/plain", "cache-control": "no-store" }).end(body);
}

/**
 * @param {ServedFile[]} files
 * @returns {RequestListener}
 */
function handler(files) {
  const serveSite = sirv(SITE, {
    dev: true,
    etag: true,
    // A docs page that is being written loads embed.js from here. The user's file gets no such leave.
    setHeaders: (response) => response.setHeader("access-control-allow-origin", "*"),
  });
  return (request, response) => {
    response.setHeader("x-content-type-options", "nosniff");
    // Every file is sent whole, as HTTP allows. sirv throws at some ranges, when it is too late to reply.
    delete request.headers.range;
    // Nor does it tend the file that it sends, which a build may remove and a client may stop reading.
    response.on("pipe", (source) => {
      source.on("error", () => response.destroy());
      response.on("close", () => source.destroy());
    });
    const file = files.find(({ address }) => request.url?.split("?")[0] === `/${address}`);
    try {
      if (request.method !== "GET" && request.method !== "HEAD") reply(response, 405, "Only GET and HEAD\n");
      else if (!file) serveSite(request, response);
      // Another site could read the file by pointing a name of its own at this machine.
      else if (!LOOPBACK_HOST.test(request.headers.host ?? "")) reply(response, 403, `Use ${LOOPBACK}\n`);
      else reply(response, 200, file.read());
    } catch {
      if (response.headersSent) response.destroy();
      else reply(response, 404, "Not found\n");
    }
  };
}

/**
 * @param {Server} server
 * @param {number} port
 */
async function listen(server, port) {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    throw cannot(`listen on port ${port}`, error);
  }
}

/** @param {string[]} args */
export async function run(args) {
  const { options, paths } = parseOptions(args, ["port", "cpu"]);
  const { port, cpu } = options;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 2 ** 16))
    throw wrongCall(`--port takes a number from 0 to 65535, not '${port}'`);
  const path = paths.length > 0 ? onlyPath(paths) : undefined;
  const files = path === undefined ? [] : servedFiles((await Job.start()).nextuse, path, cpu);
  const launch = path === undefined ? undefined : (await launchOf(path, textOf))?.whatIf.built;
  if (!existsSync(join(SITE, "index.html"))) throw new Error("the site is not built; run 'npm run build'");

  const server = createServer(handler(files));
  if (port === undefined) await listen(server, USUAL_PORT).catch(() => listen(server, 0));
  else await listen(server, Number(port));
  const page = `http://${LOOPBACK}:${/** @type {AddressInfo} */ (server.address()).port}/`;
  const fragments = files.map(({ address }) =>
    launch ? encodeSource(address, { launch }) : `#src=${encodeURIComponent(address)}`,
  );
  for (const fragment of fragments.length > 0 ? fragments : [""]) printResult(`${page}${fragment}\n`);
  return undefined;
}
