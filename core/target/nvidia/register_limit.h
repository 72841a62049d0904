// What sets a kernel's register limit on NVIDIA, and how its author can change that.
#ifndef NEXTUSE_TARGET_NVIDIA_REGISTER_LIMIT_H
#define NEXTUSE_TARGET_NVIDIA_REGISTER_LIMIT_H

#include "target/gpu.h"

// In a launch's `own`.
enum {
  GROUP_LIMIT,   // What setmaxnreg gives the widest warp group.
  IS_INFERRED,   // Its `register_request` is only the registers in use, where it spills.
  GAVE_UP_UNDER, // The limit under which ptxas spilled with far fewer registers.
};

extern const Lever LAUNCH_BOUNDS_LEVER, SHARED_MEMORY_LEVER;

// A cubin has the limit, and not what set it. This gives the launch the setting that explains it.
void explain_limit(Launch *launch, uint32_t limit);

// As `Gpu` has them.
RegisterLimit nvidia_find_limit(const Launch *launch);
Change nvidia_loosen(Launch *launch, const Lever *cause);
Change nvidia_ask_for_waves(Launch *launch, uint32_t warps);

#endif
