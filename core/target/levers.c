#include "target/levers.h"

static const char *const LANGUAGE_NAMES[] = {
    [SOURCE_HIP] = "hip", [SOURCE_TRITON] = "triton", [SOURCE_OPENCL] = "opencl"};

const char *source_language_name(SourceLanguage language) {
  return LANGUAGE_NAMES[language];
}

SourceLanguage find_source_language(Text name) {
  for (SourceLanguage language = SOURCE_UNKNOWN + 1; language < SOURCE_COUNT; language++)
    if (text_is(name, LANGUAGE_NAMES[language]))
      return language;
  return text_is(name, "cuda") ? SOURCE_HIP : SOURCE_UNKNOWN;
}

const Lever HARDWARE_LEVER = {"hardware", "hardware", .words = {{"the hardware"}}};

const Lever NUM_WARPS_LEVER = {"num_warps", "workgroup", "numWarps", {{"num_warps={}", "set num_warps={}"}}};

const Lever NUM_STAGES_LEVER = {"num_stages", .words = {{.to_set = "set num_stages={}"}}};

const Lever TILE_LEVER = {
    "tile", .field = "fewerVgprs",
    .words = {{.to_set = "keep {} fewer registers live, with a smaller tile or less unrolling"},
              [SOURCE_TRITON] = {.to_set = "keep {} fewer registers live, with smaller block sizes"}}};

const Lever SCALARS_LEVER = {"scalars", .field = "fewerSgprs",
                             .words = {{.to_set = "keep {} fewer scalar registers live"}}};

const Lever INLINE_LEVER = {
    "inline", .words = {{.to_set = "inline {}"},
                        [SOURCE_HIP] = {.to_set = "inline {}, with __forceinline__"},
                        [SOURCE_TRITON] = {.to_set = "inline {}, by removing noinline=True"},
                        [SOURCE_OPENCL] = {.to_set = "inline {}, with __attribute__((always_inline))"}}};

const Lever AFTER_CALL_LEVER = {"after-call", .words = {{.to_set = "compute those values after the call"}}};

const Lever FEATURES_LEVER = {"features", .words = {{.to_set = "{}"}}};
