// A file of compiled code. Its code objects are taken one at a time, and each becomes a text that the core reads: the
// figures that it states, after the disassembly of those functions that the figures do not answer for.
import { diagnostic, isError } from "../error.js";
import { checkGate, takeGate } from "../kernels/gate.js";
import { checkAllRead, joinOverviews, unreadWarning } from "../kernels/survey.js";
import { optionsObject } from "../options.js";
import { collect } from "../session.js";
import { joinBytes } from "../text.js";
import { Damage } from "./place.js";
import { Range } from "./range.js";
import { placesIn } from "./search.js";
import { isFor, isWhatIf, processorOf } from "./targets.js";

/** @import { Analysis, Options } from "../analysis.js" */
/** @import { Core } from "../core.js" */
/** @import { BinaryHost, CodeObject, Disassembling, ObjectFunction } from "../types/binaries.js" */
/** @import { FileDiagnostic, Kernel, Kernels } from "../types/kernels.js" */
/** @import { Place } from "./place.js" */

/**
 * @typedef {object} BinaryChoices
 * @property {boolean} [all] Disassembles every kernel, and not only those with scratch or spills.
 * @property {(kernel: Kernel) => boolean} [isListed] A code object that has only such kernels is passed over.
 * @property {boolean} [mayBeEmpty] Otherwise it is an error if the file has no such kernel as is asked for.
 */

/** @typedef {Options & BinaryChoices} BinaryOptions */

/** @typedef {Uint8Array | { missing?: string } | Error} Code A disassembly, or why there is none. */

/** Their sizes differ a hundredfold, so with only one ahead each side would often wait for the other. */
const DISASSEMBLIES_AHEAD = 2;

/** Only the code can answer a forecast, or show that a kernel is given more LDS at launch. */
const NEED_CODE = ["wave", "workgroup", "wavesPerEu", "minWaves"];

/** @param {Options} options */
export const asksForCode = (options) => NEED_CODE.some((name) => Object(options)[name] !== undefined);

/** @param {string} word */
const shellWord = (word) => (/^[\w./:+=@,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * The command that disassembles one kernel of a binary, and says where and why it spills.
 * @param {string} path
 * @param {{ name: string, cpu: string | null, targetId?: string }} kernel
 */
export function commandForCode(path, { name, cpu, targetId }) {
  const target = targetId ?? cpu;
  const words = [...(target ? ["--cpu", target] : []), `--function=${name}`, path.replace(/^-(?=.)/, "./-")];
  return `nextuse ${words.map(shellWord).join(" ")}`;
}

/** @param {Place} place */
function subjectOf({ at, member, target }) {
  if (member) return `the member '${member}'`;
  return at ? `the ${target ? `code for ${target}` : "part"} at byte ${at}` : "this binary";
}

/** @type {(place: Place, damage: string) => FileDiagnostic} */
const damageError = (place, damage) => diagnostic("error", `cannot read ${subjectOf(place)}: ${damage}`);

/**
 * The functions to disassemble. A kernel's metadata does not say which functions it calls.
 * @param {CodeObject} object
 * @param {BinaryOptions} options
 */
function wantedOf({ functions, target }, options) {
  if (options.function !== undefined)
    return functions.filter(({ isAsked, isKernel }) => isAsked || !isKernel);
  const isForecast = options.cpu !== undefined && !isFor(target, options.cpu);
  const takesAll = options.all || isForecast || asksForCode(options);
  return functions.filter(({ needsCode }) => takesAll || needsCode);
}

export class Binary {
  #core;
  #open;
  #file;
  #host;

  /**
   * @param {Core} core
   * @param {(text: Uint8Array | string) => Analysis} open
   * @param {Range} file
   * @param {BinaryHost} host
   */
  constructor(core, open, file, host) {
    this.#core = core;
    this.#open = open;
    this.#file = file;
    this.#host = host;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {string} [name] Of the function that is asked for.
   * @returns {CodeObject}
   */
  #describe(bytes, name) {
    const { exports } = this.#core;
    const { address, length } = this.#core.store(bytes);
    const session = exports.open(address, length);
    try {
      const words = ["code-object", ...(name === undefined ? [] : [`function=${name}`])];
      const { text } = collect((write) => {
        this.#core.ask(session, words, 0, { write, diagnose() {}, readFile: () => new Uint8Array() });
        return [];
      });
      const { fault, ...object } = JSON.parse(text);
      if (fault) throw new Damage(fault);
      return { ...object, bytes };
    } finally {
      exports.nu_close(session);
      exports.free(address);
    }
  }

  /**
   * @param {string | undefined} processor Only code for it is wanted.
   * @param {string | undefined} name
   * @param {Set<string>} [others] Takes the targets that are passed over.
   * @returns {Generator<CodeObject | FileDiagnostic>}
   */
  *#read(processor, name, others) {
    const { openMember, onProgress } = this.#host;
    const searcher = {
      unpacker: this.#core.unpacker,
      openMember(/** @type {string} */ path) {
        const source = openMember?.(path);
        return source && Range.ofFile(source);
      },
    };
    /** @param {string | undefined} target */
    function isOther(target) {
      if (processor === undefined || target === undefined || processorOf(target) === processor) return false;
      others?.add(target);
      return true;
    }
    for (const place of placesIn(this.#file, searcher)) {
      if (isOther(place.target)) continue;
      onProgress?.(place.at / this.#file.size);
      if (place.unread) yield unreadWarning(`${subjectOf({ ...place, at: 0 })} holds ${place.unread}`);
      if (place.damage) yield damageError(place, place.damage);
      try {
        const object = place.read && this.#describe(place.read(), name);
        // Some of a library's code objects hold only data.
        if (object?.functions.length && !isOther(object.target)) yield object;
      } catch (error) {
        if (!(error instanceof Damage)) throw error;
        yield damageError(place, error.message);
      }
    }
  }

  /**
   * Each code object, or the diagnostic for one that cannot be read. `cpu` chooses among several targets. For a file
   * with only one other processor of the same vendor, it is a what-if.
   * @param {{ cpu?: string, function?: string }} [options]
   * @returns {Generator<CodeObject | FileDiagnostic>}
   */
  *codeObjects({ cpu, function: name } = {}) {
    const hasName = (/** @type {CodeObject} */ { functions }) =>
      name === undefined || functions.some(({ isAsked }) => isAsked);
    if (cpu === undefined) {
      for (const found of this.#read(undefined, name)) if ("severity" in found || hasName(found)) yield found;
      return;
    }
    /** @type {FileDiagnostic[]} */
    const diagnostics = [];
    /** @type {Set<string>} */
    const targets = new Set();
    for (const found of this.#read(processorOf(cpu), name, targets)) {
      if ("severity" in found) diagnostics.push(found);
      else targets.add(found.target);
      if ("target" in found && isFor(found.target, cpu) && hasName(found)) yield found;
    }
    if (isWhatIf([...targets], cpu)) return yield* this.codeObjects({ function: name });
    yield* diagnostics;
    if (targets.size > 0 && ![...targets].some((target) => isFor(target, cpu)))
      yield diagnostic("warning", `this binary has code for ${[...targets].join(", ")}, and none for ${cpu}`);
  }

  /**
   * The text of a code object. Where the host cannot disassemble, it has the figures alone, and a diagnostic says so.
   * @param {CodeObject} object
   * @param {BinaryOptions} options
   * @returns {{ text: Uint8Array, diagnostics: FileDiagnostic[] }}
   */
  textOf(object, options) {
    const wanted = wantedOf(object, options);
    const code = this.#codeOf(object, wanted, { mayWait: false, sourceLines: true });
    return this.#textWith(object, wanted, /** @type {Code} */ (code));
  }

  /**
   * @param {CodeObject} object
   * @param {ObjectFunction[]} wanted
   * @param {Disassembling} how
   * @returns {Code | Promise<Code>}
   */
  #codeOf(object, wanted, how) {
    if (wanted.length === 0) return new Uint8Array();
    const isWhole = object.isIndivisible || wanted.length === object.functions.length;
    try {
      const code = this.#host.disassemble?.(object, isWhole ? null : wanted, how) ?? {};
      return code instanceof Promise ? code.catch((error) => error) : code;
    } catch (error) {
      return /** @type {Error} */ (error);
    }
  }

  /**
   * @param {CodeObject} object
   * @param {ObjectFunction[]} wanted
   * @param {Code} code
   */
  #textWith(object, wanted, code) {
    const figures = new TextEncoder().encode(object.figures);
    if (code instanceof Uint8Array) return { text: joinBytes([code, figures]), diagnostics: [] };
    const fault =
      code instanceof Error
        ? diagnostic("error", `cannot disassemble: ${code.message}`)
        : this.#lackOfCode(object, wanted, code.missing);
    return { text: figures, diagnostics: [fault] };
  }

  /**
   * @param {CodeObject} object
   * @param {ObjectFunction[]} wanted
   * @returns {FileDiagnostic}
   */
  #lackOfCode({ functions, target }, wanted, why = "only the command line can disassemble") {
    const { name } = wanted.find(({ isKernel }) => isKernel) ?? wanted[0];
    const command = commandForCode(this.#host.name ?? "FILE", { name, cpu: target });
    return functions.some(({ isKernel }) => isKernel)
      ? {
          ...diagnostic("warning", `only the compiler's figures were read, and no code: ${why}`),
          command,
          lacksCode: true,
        }
      : { ...unreadWarning(`this binary holds functions that have no figures: ${why}`), command };
  }

  /**
   * @param {CodeObject} object
   * @param {Uint8Array | string} text
   * @param {Options} options
   * @returns {Kernels}
   */
  #overviewOf({ target, functions }, text, options) {
    const analysis = this.#open(text);
    try {
      const names = new Set(analysis.functions.map(({ name }) => name));
      const lost = functions.find(({ name, isKernel }) => isKernel && !names.has(name));
      const losses = lost ? [diagnostic("error", `cannot read the kernel '${lost.name}'`)] : [];
      if (names.size === 0) return { version: 1, functions: [], diagnostics: losses };
      // Such a `cpu` chose the code, and is no what-if.
      const cpu = options.cpu !== undefined && isFor(target, options.cpu) ? undefined : options.cpu;
      const overview = analysis.overview({ ...options, cpu });
      return { ...overview, diagnostics: [...overview.diagnostics, ...losses] };
    } finally {
      analysis.close();
    }
  }

  /**
   * A small record for each kernel, the worst first. Errors are among its diagnostics, and are not thrown.
   * @param {BinaryOptions} [given]
   * @returns {Kernels}
   */
  overview(given) {
    return /** @type {Kernels} */ (this.#survey(given, false).next().value);
  }

  /**
   * The same, with the disassembler at work on one code object while others are analysed.
   * @param {BinaryOptions} [given]
   * @returns {Promise<Kernels>}
   */
  async overviewAsync(given) {
    const steps = this.#survey(given, true);
    let step = steps.next();
    while (!step.done) step = steps.next(await step.value);
    return step.value;
  }

  /**
   * It stops for each disassembly that it must wait for, and so never unless `mayWait`.
   * @param {BinaryOptions | undefined} given
   * @param {boolean} mayWait
   * @returns {Generator<Promise<Code>, Kernels, Code>}
   */
  *#survey(given, mayWait) {
    const { all, isListed, mayBeEmpty, ...options } = /** @type {BinaryOptions} */ (optionsObject(given));
    const { rules, fixed } = takeGate(options);
    const ungated = { ...options, ...fixed };
    /** @type {Kernels[]} */
    const parts = [];
    /** @type {Map<string, FileDiagnostic>} A library's code objects mostly have the same to say. */
    const said = new Map();
    const say = (/** @type {FileDiagnostic} */ item) =>
      said.has(item.message) || said.set(item.message, item);
    // Where the figures leave the outcome open, only the code can show that it is the same.
    const isRepeat = (/** @type {Kernel} */ kernel) => kernel.outcome !== "unknown" && isListed?.(kernel);
    /** @type {{ code: Promise<Code>, analyse: (code: Code) => void }[]} */
    const running = [];
    let isEmpty = true;
    for (const object of this.codeObjects(options)) {
      if ("severity" in object) {
        say(object);
        continue;
      }
      isEmpty = false;
      const kernels = isListed ? this.#overviewOf(object, object.figures, ungated).functions : [];
      if (kernels.length > 0 && kernels.every(isRepeat)) continue;
      const wanted = wantedOf(object, { ...options, all });
      const place = parts.push(joinOverviews([])) - 1;
      const analyse = (/** @type {Code} */ code) => {
        const { text, diagnostics } = this.#textWith(object, wanted, code);
        diagnostics.forEach(say);
        parts[place] = this.#overviewOf(object, text, ungated);
      };
      const code = this.#codeOf(object, wanted, { mayWait, sourceLines: Boolean(options.sourceLines) });
      if (code instanceof Promise) running.push({ code, analyse });
      else analyse(code);
      for (const oldest of running.splice(0, running.length - DISASSEMBLIES_AHEAD))
        oldest.analyse(yield oldest.code);
    }
    for (const rest of running) rest.analyse(yield rest.code);
    const diagnostics =
      isEmpty && !mayBeEmpty ? noKernelErrors([...said.values()], options.function) : [...said.values()];
    const overview = joinOverviews([{ functions: [], diagnostics }, ...parts]);
    const failures = rules
      ? [...checkGate(overview.functions, rules), ...checkAllRead(overview.diagnostics)]
      : [];
    return { ...overview, diagnostics: [...overview.diagnostics, ...failures] };
  }
}

/**
 * Why a binary gave no kernel.
 * @param {FileDiagnostic[]} diagnostics What was said of it.
 * @param {string} [name] Of the function that was asked for.
 * @returns {FileDiagnostic[]}
 */
export function noKernelErrors(diagnostics, name) {
  if (diagnostics.some(isError)) return diagnostics;
  if (diagnostics.length > 0) return diagnostics.map((item) => ({ ...item, severity: "error" }));
  const lack =
    name === undefined ? "holds no compiled code for an AMD or NVIDIA GPU" : `has no function '${name}'`;
  return [diagnostic("error", `this binary ${lack}`)];
}
