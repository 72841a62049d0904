// Each example teaches one thing, and opens with the state that shows it. Those that were compiled were made in
// this folder, by Clang and llc 22 and CUDA 13:
//
//   CC="clang --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -O2 -cl-no-stdinc -fno-ident -S -emit-llvm -o -"
//   $CC -gline-tables-only -fdebug-compilation-dir=. kernel.cl |
//     llc -stop-after=si-opt-vgpr-liverange -simplify-mir -o kernel.mir
//   $CC passes.cl | llc -filetype=null -filter-print-funcs=sum_columns \
//     -print-after=si-opt-vgpr-liverange,phi-node-elimination,register-coalescer,machine-scheduler 2> passes.txt
//   clang -x hip --offload-arch=gfx942 --cuda-device-only -O3 -gline-tables-only -fdebug-compilation-dir=. \
//     -fno-ident -S stencil.hip -o stencil.s
//   nvcc -arch=sm_90 -lineinfo -cubin ring.cu
//   nvdisasm -c -gi ring.cubin | sed "s|$PWD/||" > ring.sass
//
// The last line of ring.sass is the `figures` that `nextuse.binary` gives for the cubin, and its blanks are squeezed.
import disagreement from "./disagreement.mir";
import kernel from "./kernel.mir";
import lanes from "./lanes.mir";
import loop from "./loop.mir";
import passes from "./passes.txt";
import ringSource from "./ring.cu";
import ring from "./ring.sass";
import stencilSource from "./stencil.hip";
import stencil from "./stencil.s";
import x86 from "./x86.txt";

/** @type {{ id: string, title: string, state: Partial<import("../state/store.js").State> }[]} */
export const EXAMPLES = [
  { id: "loop", title: "A loop", state: { mir: loop } },
  {
    id: "stencil",
    title: "An AMD kernel that spills, with its source",
    state: { mir: stencil, name: "stencil.s", sources: { "stencil.hip": stencilSource } },
  },
  {
    id: "ring",
    title: "An NVIDIA kernel that spills, with its source",
    state: { mir: ring, name: "ring.sass", sources: { "ring.cu": ringSource } },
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
