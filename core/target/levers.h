// A lever is something that a kernel's author can set. It is what a register limit comes from, and what
// advice changes. Here are those of all targets; each target has its own besides.
#ifndef NEXTUSE_TARGET_LEVERS_H
#define NEXTUSE_TARGET_LEVERS_H

#include "support/array.h"
#include "support/text.h"

// What the kernel was written in, whose words the advice then uses. CUDA counts as HIP.
typedef enum { SOURCE_UNKNOWN, SOURCE_HIP, SOURCE_TRITON, SOURCE_OPENCL, SOURCE_COUNT } SourceLanguage;
// "hip"; NULL for SOURCE_UNKNOWN.
const char *source_language_name(SourceLanguage language);
SourceLanguage find_source_language(Text name);

// "{}" stands for the value.
typedef struct {
  const char *as_cause;  // "waves_per_eu={}"
  const char *to_set;    // "set waves_per_eu={}"
  const char *to_remove; // For the value 0, where that is said otherwise.
} Wording;

typedef struct {
  const char *name;            // In JSON, as a try's `lever`.
  const char *kind;            // As `capSetBy`, if it can set the register limit.
  const char *field;           // The member of `advice` that holds its value, if any.
  Wording words[SOURCE_COUNT]; // Those of SOURCE_UNKNOWN stand in for any that are left out.
} Lever;

// A lever at a value.
typedef struct {
  const Lever *lever;
  uint32_t value;
  Text word; // The value, where that is no number.
} Change;

extern const Lever HARDWARE_LEVER; // As a cause only.
extern const Lever NUM_WARPS_LEVER, NUM_STAGES_LEVER;
extern const Lever TILE_LEVER;    // By how many registers to lower the pressure.
extern const Lever SCALARS_LEVER; // The same for scalar registers.
extern const Lever INLINE_LEVER;  // The function's name.
extern const Lever AFTER_CALL_LEVER;
extern const Lever FEATURES_LEVER; // The compiler's options that give a CPU more registers.

#endif
