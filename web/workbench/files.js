import { decodeText, unzipped } from "../../wasm/api/text.js";

/** @param {Blob} file */
export const readText = async (file) => decodeText(unzipped(new Uint8Array(await file.arrayBuffer())));
