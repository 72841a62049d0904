#include "analysis/verdict/setting.h"

static uint32_t told_or(uint32_t number, uint32_t otherwise) {
  return number == NO_ID ? otherwise : number;
}

void ask_for_waves(Launch *launch, uint32_t waves, SourceLanguage language) {
  launch->least_waves = waves;
  launch->most_waves = language == SOURCE_TRITON ? waves : launch->processor->most_waves;
}

static void choose_wave_size(Setting *setting, const Function *function, const WhatIf *what_if) {
  const Processor *processor = setting->launch.processor;
  uint32_t wanted = told_or(what_if->wave_size, function->wave_size);
  bool can_have = has_wave_size(processor, wanted);
  setting->launch.wave_size = can_have ? wanted : has_wave_size(processor, 32) ? 32 : 64;
  // Attributes would name any wave size but the processor's default.
  setting->knows_wave_size = can_have || processor->wave_sizes != WAVES_OF_EITHER;
  setting->other_processor |= function->wave_size && function->wave_size != setting->launch.wave_size;
}

static void choose_workgroup(Setting *setting, const Stated *stated, const WhatIf *what_if) {
  Launch *launch = &setting->launch;
  uint32_t most = told_or(what_if->workgroup, stated->most_threads);
  setting->knows_workgroup = most != NO_ID;
  setting->default_workgroup =
      what_if->workgroup == NO_ID && most == LARGEST_WORKGROUP && stated->least_threads == 1;
  setting->splits_tile_anew =
      setting->language == SOURCE_TRITON && stated->most_threads != NO_ID && most != stated->most_threads;
  launch->most_threads = told_or(most, ASSUMED_WORKGROUP);
  bool is_exact = stated->least_threads != NO_ID && stated->least_threads == stated->most_threads;
  launch->least_threads =
      is_exact ? launch->most_threads : MIN(told_or(stated->least_threads, 1), launch->most_threads);
}

Setting choose_setting(const Function *function, const Stated *stated, const WhatIf *what_if) {
  NamedProcessor own = find_processor(function->machine->processors, function->cpu);
  NamedProcessor chosen =
      what_if->cpu.length ? find_processor(function->machine->processors, what_if->cpu) : own;
  uint32_t own_lds = told_or(stated->lds, 0), lds = told_or(what_if->lds, own_lds);
  Setting setting = {
      .cpu = chosen.name,
      .language = what_if->language ? what_if->language : stated->language,
      .knows_waves_per_eu = what_if->waves_per_eu != NO_ID || stated->has_attributes,
      .changes_cap = what_if->waves_per_eu != NO_ID ||
                     told_or(what_if->workgroup, stated->most_threads) != stated->most_threads,
      .other_processor = own.family && own.family != chosen.family,
      .launch = {.processor = chosen.family,
                 .lds = lds,
                 .compiled_lds = own_lds ? lds : 0,
                 .vgpr_request = told_or(stated->vgpr_request, 0),
                 .dynamic_block = told_or(stated->dynamic_block, 0),
                 .most_agprs = stated->most_agprs,
                 .cu_mode = stated->cu_mode,
                 .llvm_23 = told_or(stated->llvm_version, 0) >= 23,
                 .trap_handler = stated->trap_handler},
  };
  setting.knows_lds = what_if->lds != NO_ID ||
                      (stated->lds != NO_ID && !stated->lds_at_launch && setting.language != SOURCE_TRITON);
  choose_workgroup(&setting, stated, what_if);
  if (!chosen.family)
    return setting;
  choose_wave_size(&setting, function, what_if);
  setting.knows_wave_size |= stated->has_attributes;
  if (what_if->waves_per_eu != NO_ID) {
    ask_for_waves(&setting.launch, what_if->waves_per_eu, setting.language);
  } else {
    setting.launch.least_waves = told_or(stated->least_waves, 0);
    setting.launch.most_waves = told_or(stated->most_waves, chosen.family->most_waves);
  }
  return setting;
}
