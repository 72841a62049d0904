// The one-file HTML: the page, the WebAssembly and the text. web/standalone.js is the script inside it.
import { encodeFragment, pack } from "./permalink.js";

/** The browser itself then refuses any request. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; worker-src blob:";

/**
 * The user's text goes in as a link's data, so no character of it can mean anything to HTML.
 * @param {import("./permalink.js").LinkState} state
 * @param {{ script: string, wasm: Uint8Array }} parts The site's standalone.js and nextuse.wasm.
 */
export function standaloneHtml(state, { script, wasm }) {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>nextuse: next-use distances for LLVM MIR</title>
<link rel="icon" href="data:,">
<style>html { color-scheme: light dark; } body { margin: 0; }</style>
</head>
<body>
<noscript>This file needs JavaScript and WebAssembly: it analyses its MIR here, in the browser.</noscript>
<script type="text/plain" id="state">${encodeFragment(state, Infinity)}</script>
<script type="text/plain" id="wasm">${pack(wasm)}</script>
<script type="module">${script.replace(/<(?=\/?script)/gi, "\\x3C")}</script>
</body>
</html>
`;
}
