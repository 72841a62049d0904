#include "analysis/verdict/setting.h"

#include "support/scan.h"

static SourceLanguage language_of_file(Text file) {
  if (text_ends_with(file, ".py"))
    return SOURCE_TRITON;
  if (text_ends_with(file, ".hip") || text_ends_with(file, ".cu") || text_find(file, "hip_runtime.h"))
    return SOURCE_HIP;
  return text_ends_with(file, ".cl") ? SOURCE_OPENCL : SOURCE_UNKNOWN;
}

// AMDGPU's `.language` is no help: it says "OpenCL C" for HIP too.
static SourceLanguage find_language(const Function *function, const Properties *properties) {
  SourceLanguage language = find_source_language(property_text(properties, "built.language|producer"));
  if (!language)
    language = language_of_file(property_text(properties, "source_filename"));
  const char *last_file = NULL;
  for (Id i = 0; i < function->instructions.count && !language; i++) {
    Text file = function->instructions.items[i].source.file;
    if (file.start != last_file)
      language = language_of_file(file);
    last_file = file.start;
  }
  return language;
}

static void set_wave_size(Launch *launch, uint32_t wanted) {
  const Processor *processor = launch->processor;
  bool can_have = has_wave_size(processor, wanted);
  launch->wave_size = can_have ? wanted : has_wave_size(processor, 32) ? 32 : 64;
  launch->known.wave_size = can_have || processor->wave_sizes != WAVES_OF_EITHER ? BASIS_READ : BASIS_ASSUMED;
}

static void set_lds(Launch *launch, uint32_t bytes) {
  launch->lds = bytes;
  launch->known.lds = BASIS_READ;
}

static void complete_lds(Stated *stated, const Properties *properties, const WhatIf *what_if) {
  Launch *launch = &stated->launch;
  uint32_t at_launch = property_number(properties, "built.lds");
  stated->lds_at_launch |= launch->language == SOURCE_TRITON || at_launch != NO_ID;
  if (stated->lds_at_launch)
    launch->known.lds = MIN(launch->known.lds, BASIS_BOUND);
  if (at_launch != NO_ID)
    set_lds(launch, launch->compiled_lds + at_launch);
  else if (is_known(what_if->lds) && what_if->lds.value >= launch->compiled_lds)
    set_lds(launch, what_if->lds.value);
}

Stated *find_stated(Arena *arena, const Function *function, const WhatIf *what_if, Properties *properties) {
  const Gpu *gpu = function->machine->gpu;
  Stated *stated = NEW(arena, Stated);
  *properties = (Properties){0};
  if (!gpu)
    return stated;
  for (Id i = 0; i < what_if->built.count; i++)
    PUSH(arena, *properties, what_if->built.items[i]);
  for (Id i = 0; i < function->properties.count; i++)
    PUSH(arena, *properties, function->properties.items[i]);

  Launch *launch = &stated->launch;
  launch->language = what_if->language ? what_if->language : find_language(function, properties);
  launch->processor = find_processor(gpu->processors, function->cpu).family;
  if (!launch->processor)
    launch->processor = find_processor(gpu->processors, what_if->cpu).family;
  launch->wave_size = function->wave_size;
  if (launch->processor)
    set_wave_size(launch, function->wave_size ? function->wave_size : what_if->wave_size.value);
  CodeStage stage = function->language == LANGUAGE_MIR      ? CODE_VIRTUAL
                    : function->language == LANGUAGE_COUNTS ? CODE_COUNTS
                                                            : CODE_ASSEMBLY;
  gpu->read_stated(arena, properties, stage, stated);
  if (launch->known.workgroup == BASIS_UNKNOWN && gpu->assumed_workgroup) {
    launch->least_threads = 1;
    launch->most_threads = gpu->assumed_workgroup;
    launch->known.workgroup = BASIS_ASSUMED;
  }
  complete_lds(stated, properties, what_if);
  return stated;
}

Text chosen_cpu(const Function *function, const WhatIf *what_if) {
  const Gpu *gpu = function->machine->gpu;
  return gpu ? find_processor(gpu->processors, what_if->cpu.length ? what_if->cpu : function->cpu).name
             : function->cpu;
}

void set_workgroup(Launch *launch, uint32_t threads) {
  bool is_exact = launch->least_threads == launch->most_threads && launch->known.workgroup == BASIS_READ;
  launch->least_threads = is_exact ? threads : MIN(launch->least_threads, threads);
  launch->most_threads = threads;
  launch->known.workgroup = BASIS_READ;
}

Launch apply_what_if(const Gpu *gpu, const Stated *stated, Launch launch, const WhatIf *what_if) {
  const Processor *processor = find_processor(gpu->processors, what_if->cpu).family;
  if (processor && processor != launch.processor) {
    Basis known = launch.known.wave_size;
    launch.processor = processor;
    set_wave_size(&launch, launch.wave_size);
    launch.known.wave_size = MIN(launch.known.wave_size, known);
  }
  if (is_known(what_if->workgroup))
    set_workgroup(&launch, what_if->workgroup.value);
  if (is_known(what_if->lds)) {
    set_lds(&launch, what_if->lds.value);
    bool is_static = launch.compiled_lds && !stated->lds_at_launch;
    launch.compiled_lds = is_static ? launch.lds : MIN(launch.compiled_lds, launch.lds);
  }
  if (!launch.processor)
    return launch;
  if (is_known(what_if->wave_size))
    set_wave_size(&launch, what_if->wave_size.value);
  if (is_known(what_if->waves))
    gpu->ask_for_waves(&launch, what_if->waves.value);
  if (is_known(what_if->registers))
    launch.register_request = what_if->registers.value;
  if (is_known(what_if->waves) || is_known(what_if->registers))
    launch.known.requests = BASIS_READ;
  return launch;
}

Launch worst_case(const Gpu *gpu, Launch launch) {
  if (launch.known.wave_size != BASIS_READ && has_wave_size(launch.processor, 64))
    launch.wave_size = 64;
  if (launch.known.workgroup == BASIS_ASSUMED)
    launch.most_threads = LARGEST_WORKGROUP;
  if (launch.known.requests != BASIS_READ) {
    launch.compiled_lds = 0;
    gpu->ask_for_waves(&launch, launch.processor->most_waves);
  }
  return launch;
}
