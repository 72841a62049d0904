// The processor and the launch that a verdict is about: what the user asked, or else what the input
// states, or else a default, which is then marked as assumed.
#ifndef NEXTUSE_ANALYSIS_VERDICT_SETTING_H
#define NEXTUSE_ANALYSIS_VERDICT_SETTING_H

#include "ir/function.h"

// Each supplies what the input lacks, or stands in for the input's own. All zeros goes by the input.
typedef struct {
  Text cpu;
  Figure wave_size, workgroup, waves, registers, lds;
  SourceLanguage language;
  // The settings that the input was really built with, from a file beside it. They are no what-if.
  Properties built;
} WhatIf;

static inline bool has_figures(const WhatIf *what_if) {
  return is_known(what_if->wave_size) || is_known(what_if->workgroup) || is_known(what_if->waves) ||
         is_known(what_if->registers) || is_known(what_if->lds);
}

// What the input and its build state, completed with the processor, wave size and LDS that they lack.
// `properties` gets all that it went by. For a CPU it is all unknown.
Stated *find_stated(Arena *arena, const Function *function, const WhatIf *what_if, Properties *properties);

// The processor's name as the user or the input has it; empty when neither does.
Text chosen_cpu(const Function *function, const WhatIf *what_if);

// With all of the what-if in place of its own.
Launch apply_what_if(const Gpu *gpu, const Stated *stated, Launch launch, const WhatIf *what_if);
void set_workgroup(Launch *launch, uint32_t threads);

// With each setting that is not known at its worst.
Launch worst_case(const Gpu *gpu, Launch launch);

#endif
