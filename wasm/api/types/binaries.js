// Files of compiled code.

/**
 * A file that can be read at any place. `read` is asked only for bytes that lie inside it.
 * @typedef {{ size: number, read: (offset: number, length: number) => Uint8Array }} ByteSource
 */

/**
 * @typedef {object} ObjectFunction
 * @property {string} name
 * @property {number} symbol Its index in the table of symbols.
 * @property {boolean} isKernel
 * @property {boolean} needsCode The figures do not show that it is free of spills, with all that it calls.
 * @property {boolean} isAsked The option `function` names it.
 */

/**
 * One ELF file for a GPU.
 * @typedef {object} CodeObject
 * @property {"amd" | "nvidia"} vendor
 * @property {string} target Such as "gfx90a:xnack+" or "sm_90a".
 * @property {ObjectFunction[]} functions
 * @property {boolean} isIndivisible Its functions cannot be disassembled one by one.
 * @property {string} figures What it states of its kernels, as a text that `open` takes.
 * @property {Uint8Array} bytes
 */

/**
 * What only the caller can do for a binary. None of it is needed.
 * @typedef {object} BinaryHost
 * @property {string} [name] The file's path, for the commands in diagnostics.
 * @property {(object: CodeObject, functions: ObjectFunction[] | null, how: Disassembling) => Uint8Array | Promise<Uint8Array> | { missing: string }} [disassemble]
 *   Gives what the vendor's disassembler prints for those functions, or for all; or else which program is missing.
 * @property {(path: string) => ByteSource | undefined} [openMember] Of a thin archive.
 * @property {(done: number) => void} [onProgress] With the part of the file that is done, from 0 to 1.
 */

/**
 * @typedef {object} Disassembling
 * @property {boolean} mayWait Only then may the host give a promise.
 * @property {boolean} sourceLines Whether they are of use. They cost llvm-objdump as much as the code does.
 */

export {};
