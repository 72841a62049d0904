// Each example teaches one thing, and opens with the state that shows it.
import disagreement from "./disagreement.mir";
import kernel from "./kernel.mir";
import lanes from "./lanes.mir";
import loop from "./loop.mir";
import passes from "./passes.txt";
import stencilSource from "./stencil.hip";
import stencil from "./stencil.s";
import x86 from "./x86.txt";

/** @type {{ id: string, title: string, state: Partial<import("../state/store.js").State> }[]} */
export const EXAMPLES = [
  { id: "loop", title: "A loop", state: { mir: loop } },
  {
    id: "stencil",
    title: "A kernel that spills, with its source",
    state: { mir: stencil, name: "stencil.s", sources: { "stencil.hip": stencilSource } },
  },
  {
    id: "lanes",
    title: "Lanes of a wide register",
    state: { mir: lanes, view: "matrix", unfolded: ["%quad"] },
  },
  { id: "kernel", title: "A real kernel, with source lines", state: { mir: kernel, function: "blur_rows" } },
  {
    id: "disagreement",
    title: "Where the models disagree",
    state: { mir: disagreement, line: 21, register: "%step" },
  },
  { id: "passes", title: "The pass that raised the peak", state: { mir: passes, panel: "passes" } },
  { id: "x86", title: "An x86-64 dump", state: { mir: x86 } },
];
