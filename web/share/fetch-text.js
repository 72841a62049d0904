// A text from an address, for `#src=` and the element's `src`, with failures put in words.
import { readText } from "../workbench/files.js";

/** @type {Record<number, string>} */
const STATUS_MEANINGS = {
  401: "the file needs a login",
  403: "access is forbidden",
  404: "the file was not found, or is private",
};

/**
 * A browser tells a script nothing about why a request failed. A second request, whose answer
 * need not be readable, shows whether the server is there.
 * @param {URL} url
 * @param {AbortSignal} signal
 */
async function whyUnreadable(url, signal) {
  if (url.origin === location.origin) return "the server could not be reached";
  try {
    await fetch(url, { method: "HEAD", mode: "no-cors", credentials: "omit", signal });
    return "its server does not let other sites read it (CORS: no Access-Control-Allow-Origin header). Download the file and open it instead";
  } catch {
    if (location.protocol === "https:" && url.protocol === "http:")
      return "the browser does not let an https page read from http";
    return "the server could not be reached, or this page's Content-Security-Policy forbids it";
  }
}

/**
 * @param {string} address May be relative to the document.
 * @param {AbortSignal} signal
 */
export async function fetchText(address, signal) {
  const failure = (/** @type {string} */ reason) => new Error(`Could not load ${address}: ${reason}.`);
  const url = URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI) : null;
  if (!url || !/^https?:$/.test(url.protocol)) throw failure("it is not an http or https address");
  const response = await fetch(url, { signal }).catch(async () => {
    throw failure(await whyUnreadable(url, signal));
  });
  const { ok, status } = response;
  if (!ok) throw failure(`${STATUS_MEANINGS[status] ?? "the server refused"} (HTTP ${status})`);
  const text = await response.blob().then(
    (file) => readText(file).catch((error) => Promise.reject(failure(error.message))),
    () => Promise.reject(failure("the connection broke before the end")),
  );
  if (/^\s*<(!doctype html|html)/i.test(text))
    throw failure("it is a web page. Give the address of the raw file");
  return text;
}
