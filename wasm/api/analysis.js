import { AttachedFiles } from "./attachments.js";
import { isError, NextUseError, wrongCall } from "./error.js";
import { checkFormat, FORMATS } from "./formats.js";
import { FunctionView } from "./function-view.js";
import { checkGate, takeGate } from "./kernels/gate.js";
import { worstFirst } from "./kernels/order.js";
import { isOverviewFormat, OVERVIEW_FORMATS, overviewText } from "./kernels/write.js";
import { parseLlcFlags } from "./llc.js";
import { describe, optionsObject, spell, warnOfOthers } from "./options.js";
import { collect, logCallWarnings } from "./session.js";
import { closingLines, countLines, lastDumps, linesBelow, openingTable } from "./summary.js";

/** @import { Attachments } from "./attachments.js" */
/** @import { Format } from "./formats.js" */
/** @import { Query, Session } from "./session.js" */
/** @import { ChosenDifference, Comparison, PassHistory } from "./types/comparison.js" */
/** @import { Gate, Kernel, Kernels } from "./types/kernels.js" */
/** @import { WhatIf } from "./types/verdict.js" */
/** @import { Contents, FunctionSize } from "./types/queries.js" */
/** @import { ByBank, Diagnostic, ModelChoice, Report } from "./types/report.js" */

/**
 * @typedef {object} Choices
 * @property {ModelChoice} [model]
 * @property {string} [function] Only the function of this name.
 * @property {string} [pass] Only the dumps from this pass.
 * @property {number} [index] Only this item of `functions`.
 * @property {boolean} [sourceLines] Adds to an overview what a later review needs of each source line.
 * @property {ByBank} [budget] Adds what would be spilled to fit.
 * @property {boolean} [color] For a terminal.
 * @property {boolean} [verbose] The whole summary of every function, in place of one screen about the worst.
 * @property {number} [lines] Of that screen; 30 by default.
 * @property {string} [open] "sort.hip:12". The summary adds the calls that were inlined below that line.
 * @property {string} [path] Of the input, for the command that ends the summary.
 */

/** @typedef {Choices & WhatIf & Gate} Options */

/**
 * @typedef {object} DiffChoices
 * @property {Analysis} [other] The text after. Without it, this text is a log with several dumps.
 * @property {string} [function]
 * @property {string | number} [from] A pass's name, or a dump's number.
 * @property {string | number} [to]
 * @property {string | number} [pass] Chooses both: in one log what it did, and in two its same run.
 * @property {boolean} [color]
 */

/** @typedef {WhatIf & { otherWhatIf?: WhatIf }} SidesWhatIf For the verdicts of this text, and of the other. */
/** @typedef {DiffChoices & SidesWhatIf} DiffOptions */

/** @typedef {(bytes: Uint8Array<ArrayBuffer>) => void} OnBytes Takes a piece of UTF-8, of whole characters. */

/** What decides which verdicts there are, and what they say. */
const VERDICT_OPTIONS = [
  "function",
  "pass",
  "index",
  "cpu",
  "wave",
  "workgroup",
  "wavesPerEu",
  "lds",
  "maxRegisters",
  "language",
  "built",
];

const LAUNCH_UNSET = {
  workgroup: undefined,
  wavesPerEu: undefined,
  maxRegisters: undefined,
  lds: undefined,
  language: undefined,
  built: undefined,
};

/**
 * A verdict is the same under every model, and LLVM's take longer to set up.
 * @param {unknown} options
 */
const cheapestModel = (options) => ({ model: optionsObject(options).model ?? "exact" });

/** @param {Diagnostic[]} diagnostics */
function throwErrors(diagnostics) {
  if (diagnostics.some(isError)) throw new NextUseError("input", diagnostics);
  return diagnostics;
}

/** @param {unknown} onBytes */
function checkWriter(onBytes) {
  if (typeof onBytes !== "function") throw wrongCall(`onBytes must be a function, not ${describe(onBytes)}`);
}

/**
 * The core takes the second text's what-ifs as "other.cpu" and so on.
 * @param {SidesWhatIf} [options]
 */
function withOtherWhatIf(options) {
  const { otherWhatIf, ...rest } = options ?? {};
  const renamed = Object.entries(otherWhatIf ?? {}).map(([name, value]) => [`other.${name}`, value]);
  return { ...rest, ...Object.fromEntries(renamed) };
}

const DIFF_QUERIES = { summary: "diff-text", json: "diff-json" };

/** An open text. It holds memory in the WebAssembly until it is closed. */
export class Analysis {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    /** @type {Contents} */
    const contents = session.json({ name: "contents", partial: true });
    /** @readonly */
    this.functions = contents.functions;
    /** @readonly */
    this.diagnostics = contents.diagnostics;
  }

  /**
   * Gives the files that the input was compiled from, in place of any earlier ones. Answers then quote source
   * lines and name variables. A source that differs from the compiler's checksum is not used.
   * @param {Attachments} attachments
   */
  attach(attachments) {
    const files = new AttachedFiles(attachments);
    logCallWarnings(files.warnings);
    this.#session.attach(files);
  }

  /**
   * @param {number | string} which An index into `functions`, or a name: the first that has it.
   * @param {{ model?: ModelChoice }} [options]
   */
  function(which, options) {
    const chosen = optionsObject(options ?? undefined);
    logCallWarnings(warnOfOthers(chosen, ["model"]));
    const entry =
      typeof which === "string"
        ? this.functions.find(({ name }) => name === which)
        : this.functions[Number(spell(which))];
    if (entry) return new FunctionView(this.#session, entry.index, chosen.model);
    if (this.functions.length === 0) throw new NextUseError("input", this.diagnostics);
    throw wrongCall(`the input has no function '${spell(which)}'`);
  }

  /**
   * @param {number} index
   * @returns {FunctionSize}
   */
  size(index) {
    return this.#session.json({ name: "size", options: { index } });
  }

  /**
   * The whole analysis. Errors in the text are among its diagnostics, and are not thrown.
   * @param {Options} [options]
   * @returns {Report}
   */
  report(options) {
    const { rules, fixed } = takeGate(options);
    const report = this.#session.json({ name: "json", options, fixed, partial: true });
    if (rules)
      report.diagnostics = [...report.diagnostics, ...checkGate(this.#records(options).functions, rules)];
    return report;
  }

  /**
   * A small record for each function, the worst first. Errors are among its diagnostics, and are not thrown.
   * @param {Options} [options]
   * @returns {Kernels}
   */
  overview(options) {
    const { rules, fixed } = takeGate(options);
    const overview = this.#session.json({
      name: "overview",
      options,
      fixed: { ...fixed, ...cheapestModel(options) },
      partial: true,
    });
    const functions = worstFirst(overview.functions);
    return {
      ...overview,
      functions,
      diagnostics: [...overview.diagnostics, ...(rules ? checkGate(functions, rules) : [])],
    };
  }

  /**
   * The records of the functions that a call is about.
   * @param {unknown} given Its options.
   * @param {Record<string, unknown>} [fixed]
   * @returns {Kernels}
   */
  #records(given, fixed) {
    const all = optionsObject(given);
    const options = Object.fromEntries(VERDICT_OPTIONS.map((name) => [name, all[name]]));
    return this.#session.json({
      name: "overview",
      options,
      fixed: { ...fixed, ...cheapestModel(options) },
      partial: true,
    });
  }

  /**
   * Several functions give their table, and then the worst one's answer; or with `verbose`, every answer.
   * @param {unknown} given The options.
   * @param {Record<string, unknown>} fixed
   * @param {OnBytes} onBytes
   */
  #writeSummary(given, fixed, onBytes) {
    const writeText = (/** @type {string} */ text) => text && onBytes(new TextEncoder().encode(text));
    const { color, verbose, path, lines } = optionsObject(given);
    // Every function has its say in the diagnostics, whether or not it is shown.
    const all = this.#records(given, { max: optionsObject(given).max, ...fixed });
    const functions = lastDumps(all.functions);
    const [worst] = functions;
    const hasOthers = functions.length > 1;
    const table = hasOthers ? openingTable(functions, { color, verbose }) : "";
    const dumps = all.functions.filter(({ name, pass }) => name === worst.name && pass !== null).length;
    const closing = worst ? closingLines(worst, { verbose, path, dumps, hasOthers }) : "";
    const screen = !verbose &&
      worst && { index: worst.index, lines: Math.max((lines ?? linesBelow(table)) - countLines(closing), 0) };
    // A wrong call is refused before anything is written.
    let unwritten = table;
    const diagnostics = this.#write(
      { name: "summary", options: given, fixed: { ...fixed, ...screen, path: undefined }, partial: true },
      (bytes) => {
        writeText(unwritten);
        unwritten = "";
        onBytes(bytes);
      },
    );
    writeText(unwritten + closing);
    const byPlace = new Map(
      [...all.diagnostics, ...diagnostics].map((item) => [`${item.line} ${item.message}`, item]),
    );
    return [...byPlace.values()];
  }

  /**
   * What `nextuse --format` prints.
   * @param {Format} format
   * @param {Options} [options]
   */
  format(format, options) {
    const { text, diagnostics } = collect((onBytes) => this.write(format, options, onBytes));
    logCallWarnings(diagnostics);
    return text;
  }

  /**
   * The same as `format`, piece by piece.
   * @param {Format} format
   * @param {Options | undefined} options
   * @param {OnBytes} onBytes
   * @returns {Diagnostic[]}
   */
  write(format, options, onBytes) {
    checkFormat(format, [...FORMATS, ...OVERVIEW_FORMATS]);
    checkWriter(onBytes);
    const writeText = (/** @type {string} */ text) => text && onBytes(new TextEncoder().encode(text));
    if (isOverviewFormat(format)) {
      const overview = this.overview({
        sourceLines: format === "overview-json",
        ...optionsObject(options),
      });
      writeText(overviewText(overview, format, { color: optionsObject(options).color }));
      return throwErrors(overview.diagnostics);
    }
    const { rules, fixed } = takeGate(options);
    // A what-if that the format cannot show still bears on the gate, so it is not ignored.
    const unshown = rules && format !== "summary" && format !== "json" ? LAUNCH_UNSET : {};
    const diagnostics =
      format === "summary"
        ? this.#writeSummary(options, fixed, onBytes)
        : this.#write({ name: format, options, fixed: { ...fixed, ...unshown }, partial: true }, onBytes);
    return throwErrors([
      ...diagnostics,
      ...(rules ? checkGate(this.#records(options).functions, rules) : []),
    ]);
  }

  /**
   * A function's peaks after each pass of a log.
   * @param {string} [name]
   * @returns {PassHistory}
   */
  passes(name) {
    return this.#session.json({ name: "passes", options: { function: name } });
  }

  /**
   * @param {number} before An index into `functions`.
   * @param {number} after Likewise, but into those of `other` when that is given.
   * @param {Analysis} [other]
   * @returns {Comparison}
   */
  diff(before, after, other) {
    return this.#session.json({ name: "diff", options: { before, after }, other: this.#sessionOf(other) });
  }

  /**
   * Compares one function as `nextuse diff` does. Errors in the dumps are among its diagnostics.
   * @param {number} index Any dump of the function.
   * @param {{ before?: number | null, after?: number | null } & SidesWhatIf} [chosen] Indexes, as for `diff`. One alone gets the
   *   same run of its pass in the other text, or its neighbour in one log. One of another function is passed over.
   * @param {Analysis} [other]
   * @returns {ChosenDifference}
   */
  compare(index, chosen, other) {
    const second = this.#sessionOf(other);
    const empty = [this, other].find((analysis) => analysis?.functions.length === 0);
    // Without a function there is no answer to hold the diagnostics.
    return this.#session.json({
      name: "compare",
      options: { ...withOtherWhatIf(chosen), index },
      other: second,
      partial: !empty,
    });
  }

  /**
   * What `nextuse diff` prints.
   * @param {keyof typeof DIFF_QUERIES} format
   * @param {DiffOptions | undefined} options
   * @param {OnBytes} onBytes
   */
  writeDiff(format, options, onBytes) {
    checkFormat(format, Object.keys(DIFF_QUERIES));
    const { other, ...rest } = options ?? {};
    return this.#write(
      { name: DIFF_QUERIES[format], options: withOtherWhatIf(rest), other: this.#sessionOf(other) },
      onBytes,
    );
  }

  /**
   * What `nextuse llc` prints. No file that the flags name is read or written.
   * @param {string[]} flags
   * @param {OnBytes} onBytes
   */
  writeLlc(flags, onBytes) {
    return this.#write({ name: "llc", options: parseLlcFlags(flags).options }, onBytes);
  }

  /**
   * What a link may hold of the text. Null when that cannot be parted from the rest.
   * @param {number} [index] Only this item of `functions`, with all that it calls.
   * @returns {import("./shareable.js").Excerpt | null}
   */
  excerpt(index) {
    return this.#session.json({ name: "excerpt", options: { index } }).excerpt;
  }

  /** The text in UTF-8, which the columns of diagnostics count. It is valid until the next call. */
  bytes() {
    return this.#session.bytes();
  }

  /**
   * @param {Query} query
   * @param {OnBytes} onBytes
   */
  #write(query, onBytes) {
    checkWriter(onBytes);
    return this.#session.stream(query, (bytes) => onBytes(bytes.slice()));
  }

  /** @param {unknown} other */
  #sessionOf(other) {
    const analysis = other ?? this;
    if (analysis instanceof Analysis) return analysis.#session;
    throw wrongCall(`the other text must be what open() gives, not ${describe(other)}`);
  }

  close() {
    this.#session.close();
  }
}
