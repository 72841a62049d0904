// JSON Schemas of the core's answers, made from the JSDoc in wasm/api/types, where each shape is written once.
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder } from "./files.js";
import { ROOT } from "./run.js";

const TYPE_FILES = filesUnder(["wasm/api/types"], /\.js$/);
const DIALECT = "https://json-schema.org/draft/2020-12/schema";
const REPORT_SCHEMA = join(ROOT, "wasm/report.schema.json");

/** The generator reads neither JSDoc nor `import()` in a type, so it gets the types as one file of TypeScript. */
async function declarations() {
  const { default: ts } = await import("typescript");
  const options = { allowJs: true, declaration: true, emitDeclarationOnly: true, strict: true };
  let text = "";
  ts.createProgram(TYPE_FILES, { ...options, lib: ["lib.es5.d.ts"], types: [] }).emit(
    undefined,
    (_, file) => {
      text += file;
    },
  );
  return text.replace(/^import .*|import\("[^"]*"\)\./gm, "");
}

/**
 * Gives a function from a type's name to its schema.
 * @param {string} folder For the files that the generator reads.
 * @param {{ strict: boolean }} options A strict schema refuses a field that the type lacks.
 */
export async function schemaMaker(folder, { strict }) {
  const { createGenerator } = await import("ts-json-schema-generator");
  const [path, tsconfig] = ["types.ts", "tsconfig.json"].map((name) => join(folder, name));
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, await declarations());
  writeFileSync(tsconfig, JSON.stringify({ compilerOptions: { strict: true, lib: ["es5"], types: [] } }));
  const generator = createGenerator({ path, tsconfig, topRef: false, additionalProperties: !strict });
  return (/** @type {string} */ name) => generator.createSchema(name);
}

/** The published one, which lets later releases add fields. It takes seconds, so it is kept until a type changes. */
export async function buildReportSchema() {
  const changed = (/** @type {string} */ path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (TYPE_FILES.every((path) => changed(path) < changed(REPORT_SCHEMA))) return;
  const schemaOf = await schemaMaker(join(ROOT, "build/schema"), { strict: false });
  // The generator labels it as draft 7, but uses nothing that differs in the dialect that we publish.
  const schema = { title: "nextuse report", ...schemaOf("Report"), $schema: DIALECT };
  // JSDoc has no word for a whole number, and the report has no other kind.
  writeFileSync(REPORT_SCHEMA, `${JSON.stringify(schema, null, 2).replace(/"number"(?!:)/g, '"integer"')}\n`);
}
