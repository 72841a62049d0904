// The processor and the launch that a verdict is about: what the user asked, or else what the text
// states, or else a default, which the answer must then name.
#ifndef NEXTUSE_ANALYSIS_VERDICT_SETTING_H
#define NEXTUSE_ANALYSIS_VERDICT_SETTING_H

#include "analysis/verdict/stated.h"

// Each stands in for the text's own. The numbers are NO_ID to go by the text.
typedef struct {
  Text cpu;
  uint32_t wave_size, workgroup, waves_per_eu, lds;
  SourceLanguage language;
} WhatIf;

#define AS_THE_TEXT_SAYS                                                                                     \
  ((WhatIf){.wave_size = NO_ID, .workgroup = NO_ID, .waves_per_eu = NO_ID, .lds = NO_ID})

// A workgroup of this size lowers neither the cap nor the waves on most processors.
enum { ASSUMED_WORKGROUP = 256 };

typedef struct {
  Text cpu;      // Empty when nothing names one.
  Launch launch; // Its processor is NULL when that is not known.
  SourceLanguage language;
  bool knows_wave_size, knows_workgroup, knows_waves_per_eu, knows_lds;
  bool default_workgroup; // The largest, which is what a kernel gets whose author said nothing.
  bool changes_cap;       // The user gave a waves-per-eu, or another workgroup size than the text has.
  bool other_processor;   // The text was compiled for another, or for another wave size.
  bool splits_tile_anew;  // Triton compiled it for another workgroup size, so its demand would change.
} Setting;

Setting choose_setting(const Function *function, const Stated *stated, const WhatIf *what_if);
// As if amdgpu-waves-per-eu gave this number; 0 for none. Triton sets the least and the most to it.
void ask_for_waves(Launch *launch, uint32_t waves, SourceLanguage language);

#endif
