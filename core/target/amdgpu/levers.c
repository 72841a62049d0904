#include "target/amdgpu/levers.h"

const Lever WORKGROUP_LEVER = {
    "workgroup",
    "workgroup",
    "workgroup",
    {{"a workgroup of {} threads",
      "launch at most {} threads and say so with "
      "\"amdgpu-flat-work-group-size\"=\"1,{}\" (in HIP, __launch_bounds__({}))"},
     [SOURCE_HIP] = {.to_set = "launch at most {} threads and say so with __launch_bounds__({})"},
     [SOURCE_OPENCL] = {.to_set = "launch at most {} threads and say so with "
                                  "__attribute__((amdgpu_flat_work_group_size(1, {})))"}}};

const Lever DEFAULT_WORKGROUP_LEVER = {
    "workgroup", "default-workgroup",
    .words = {{"a workgroup of up to {} threads, the default"},
              [SOURCE_HIP] = {"a workgroup of up to {} threads, HIP's default without __launch_bounds__"}}};

const Lever WAVES_PER_EU_LEVER = {
    "waves-per-eu",
    "waves-per-eu",
    "wavesPerEu",
    {{"a waves-per-eu of {}", "lower \"amdgpu-waves-per-eu\" to {}", "remove \"amdgpu-waves-per-eu\""},
     [SOURCE_HIP] = {NULL, "lower amdgpu_waves_per_eu (or the second number of __launch_bounds__) to {}",
                     "remove amdgpu_waves_per_eu (or the second number of __launch_bounds__)"},
     [SOURCE_TRITON] = {"waves_per_eu={}", "set waves_per_eu={}", "set waves_per_eu=0"},
     [SOURCE_OPENCL] = {NULL, "lower amdgpu_waves_per_eu to {}", "remove amdgpu_waves_per_eu"}}};

const Lever DYNAMIC_VGPRS_LEVER = {
    "dynamic-vgprs", "dynamic-vgprs",
    .words = {{"dynamic VGPRs in blocks of {}", "set \"amdgpu-dynamic-vgpr-block-size\"=\"{}\"",
               "turn dynamic VGPRs off"}}};

const Lever NUM_VGPR_LEVER = {"register-limit", "attribute",
                              .words = {{"amdgpu-num-vgpr={}", .to_remove = "remove amdgpu-num-vgpr"}}};

const Lever AGPR_ALLOC_LEVER = {
    "agpr-limit", "attribute",
    .words = {{"amdgpu-agpr-alloc, which allows {} AGPRs", .to_remove = "remove amdgpu-agpr-alloc"}}};

const Lever AMDGPU_LDS_LEVER = {
    "lds", .field = "lds",
    .words = {{.to_set = "cut its LDS to {} bytes"},
              [SOURCE_HIP] = {.to_set = "cut its __shared__ memory to {} bytes"},
              [SOURCE_TRITON] = {.to_set = "cut its LDS to {} bytes, with smaller block sizes"},
              [SOURCE_OPENCL] = {.to_set = "cut its __local memory to {} bytes"}}};

static const Lever SCHEDULE_HINT_LEVER = {"schedule_hint", .words = {{.to_set = "set schedule_hint=\"{}\""}}};

// The hint orders the instructions of a softmax between matrix products.
const OwnTry AMDGPU_TRIES[] = {
    {{&SCHEDULE_HINT_LEVER, .word = {"attention", 9}}, SOURCE_TRITON, "v_exp_* V_EXP_*", "built.hint"},
    {{0}},
};
