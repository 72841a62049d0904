// LLVM's own tables of the CPUs' registers, which the core has as rules.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { fixturePath } from "../support/nextuse.js";

export const MACHINES = ["x86_64", "aarch64", "riscv64", "hexagon"];

export const readPacked = (name) => gunzipSync(readFileSync(fixturePath(`cpu/${name}.gz`))).toString();

export const readTable = (name) =>
  readPacked(name)
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));

export const words = (text) => text.split(" ").filter(Boolean);

export function factsOf(machine) {
  const table = readTable(`registers-${machine}.tsv`);
  const rows = (kind) => table.filter((row) => row[0] === kind).map((row) => row.slice(1));
  const registers = new Map(
    rows("register").map(([name, bank, members, units, reserved]) => [
      name,
      { name, bank, members: words(members), units: words(units), reserved: Boolean(reserved) },
    ]),
  );
  return {
    machine,
    registers,
    banks: [...new Set([...registers.values()].map(({ bank }) => bank))],
    /** The machine's register that a name in a report stands for. */
    memberOf: (name) => registers.get(name.slice(1)).members.join("+"),
    classes: rows("class").map(([name, bank, size]) => ({ name, bank, size: Number(size) })),
    subregisters: rows("subregister").map(([name, members]) => ({
      name,
      members: words(members).map(Number),
    })),
    masks: rows("mask").map(([name, kept]) => ({ name, kept: words(kept) })),
  };
}

/** A function of one block. */
export const cpuFunction = (triple, lines, flags = "") =>
  `# RUN: llc -mtriple=${triple} ${flags} %s\n---\nname: f\nbody: |\n  bb.0:\n${lines.map((line) => `    ${line}\n`).join("")}...\n`;
