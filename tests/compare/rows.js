// rows/ has Triton 3.6's builds of one kernel: before and after a comment was added to its source, and then with a tile that spills.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

const read = (name) => String(gunzipSync(readFileSync(new URL(`rows/${name}.gz`, import.meta.url))));

export const [SMALL, EDITED, EDITED_LARGE] = ["small", "edited", "edited-large"].map((name) =>
  read(`${name}.amdgcn`),
);
export const EDITED_SOURCE = read("edited.py");
export const FIRST_SOURCE = EDITED_SOURCE.replace("    # more\n", "");
