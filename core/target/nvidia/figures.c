#include "target/nvidia/figures.h"

const char *const NVIDIA_FIGURE_KEYS[NVIDIA_FIGURE_COUNT] = {
    [NVIDIA_KERNEL] = "kernel",
    [NVIDIA_REGISTERS] = "registers",
    [NVIDIA_LIMIT] = "register_limit",
    [NVIDIA_MOST_THREADS] = "most_threads",
    [NVIDIA_EXACT_THREADS] = "threads",
    [NVIDIA_FRAME] = "frame",
    [NVIDIA_STACK] = "stack",
    [NVIDIA_STACK_GROWS] = "stack_grows",
    [NVIDIA_SHARED] = "shared",
    [NVIDIA_SHARED_SECTION] = "shared_section",
    [NVIDIA_SPILL_STORES] = "spill_stores",
    [NVIDIA_SPILL_LOADS] = "spill_loads",
    [NVIDIA_SHARED_STORES] = "shared_stores",
    [NVIDIA_UNSEEN_CALLS] = "unseen_calls",
    [NVIDIA_NO_SHARED] = "no_shared",
    [NVIDIA_GROUP_LIMIT] = "group_limit",
};
