import { decodeText } from "../../wasm/api/text.js";

/** @param {Blob} file */
export const readText = async (file) => decodeText(await file.arrayBuffer());
