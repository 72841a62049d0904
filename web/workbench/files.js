import { diagnostic, NextUseError } from "../../wasm/api/error.js";
import { decodeText, mayHoldCode, unzipped } from "../../wasm/api/text.js";

/** @param {Blob} file */
export async function readText(file) {
  const bytes = unzipped(new Uint8Array(await file.arrayBuffer()));
  if (!mayHoldCode(bytes)) return decodeText(bytes);
  const message = "this is compiled code, which only the command line can disassemble";
  const command = "nextuse --format html FILE > kernels.html";
  throw new NextUseError("input", [{ ...diagnostic("error", message), command }]);
}
