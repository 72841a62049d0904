// The written format of a link, by Node's zlib and none of our code.
import { deflateRawSync, inflateRawSync } from "node:zlib";

export const fragmentOfBytes = (bytes) => `#v1=${deflateRawSync(bytes).toString("base64url")}`;
export const fragmentOf = (state) => fragmentOfBytes(JSON.stringify(state));
export function stateOf(link) {
  const { adler32: _, ...state } = JSON.parse(
    inflateRawSync(Buffer.from(link.split("#v1=")[1], "base64url")),
  );
  return state;
}
