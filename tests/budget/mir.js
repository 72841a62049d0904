// Small AMDGPU functions for tests.
import { nextuse } from "../support/nextuse.js";

export function block(number, successors, rows) {
  const edges = successors.length ? [`successors: ${successors.map((to) => `%bb.${to}`).join(", ")}`] : [];
  return [`  bb.${number}:`, ...[...edges, ...rows].map((row) => `    ${row}`)].join("\n");
}

export function machineFunction(...blocks) {
  return `---\nname: f\ntracksRegLiveness: true\nbody: |\n${blocks.join("\n")}\n...\n`;
}

export function viewOf(mir, options) {
  return nextuse.open(mir).function(0, options);
}
