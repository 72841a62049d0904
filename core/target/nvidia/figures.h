// What NVIDIA's tools state about a function. Readers hand these over as properties, each a number.
#ifndef NEXTUSE_TARGET_NVIDIA_FIGURES_H
#define NEXTUSE_TARGET_NVIDIA_FIGURES_H

typedef enum {
  NVIDIA_KERNEL, // 1 when it is launched, and 0 when it is called.
  NVIDIA_REGISTERS,
  NVIDIA_LIMIT,
  NVIDIA_MOST_THREADS,
  NVIDIA_EXACT_THREADS,
  NVIDIA_FRAME,          // In bytes.
  NVIDIA_STACK,          // Likewise, with its callees' frames.
  NVIDIA_STACK_GROWS,    // 1 for recursion or alloca.
  NVIDIA_SHARED,         // The bytes that it declares.
  NVIDIA_SHARED_SECTION, // The same, but from sm_90 on with what the driver reserves.
  NVIDIA_NO_SHARED,      // 1 when it is known to use none, and so to get none at launch.
  NVIDIA_SPILL_STORES,   // In registers. These two include the callees that lie in its own section.
  NVIDIA_SPILL_LOADS,
  NVIDIA_SHARED_STORES, // Spill stores to shared memory, which ptxas does not count with the others.
  NVIDIA_UNSEEN_CALLS,  // 1 when it may call a function that these figures leave out.
  NVIDIA_GROUP_LIMIT,   // The most registers that setmaxnreg gives a warp group.
  NVIDIA_FIGURE_COUNT,
} NvidiaFigure;

extern const char *const NVIDIA_FIGURE_KEYS[NVIDIA_FIGURE_COUNT];

#endif
