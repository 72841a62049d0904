import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** @param {Blob} file */
export const readText = async (file) => legacyHookDecode(new Uint8Array(await file.arrayBuffer()));
