#include "query/verdicts.h"

#include "target/amdgpu/machine.h"

const Parameter WHAT_IF_PARAMETERS[] = {WHAT_IF_PARAMETER_ITEMS(""), {0}};

static void refuse_cpu(Request *request, const char *name) {
  Buffer names = {.arena = request->arena};
  for (ProcessorNames at = processor_names(AMDGPU_MACHINE.processors); next_processor_name(&at);)
    put_format(&names, "%s%.*s", names.length ? ", " : "", TEXT_ARGS(at.name));
  refuse(request, "the CPU '%s' is not known; choose from %s", name, buffer_string(&names));
}

static const char *prefixed(const Request *request, const char *prefix, const char *name) {
  return format_string(request->arena, "%s%s", prefix, name);
}

WhatIf prefixed_what_if(Request *request, const char *prefix) {
  const char *cpu = argument_string(request, prefixed(request, prefix, "cpu")),
             *language = argument_string(request, prefixed(request, prefix, "language"));
  uint32_t wave_size = argument_number(request, prefixed(request, prefix, "wave"), 0);
  WhatIf what_if = {.cpu = text_of(cpu ? cpu : ""),
                    .wave_size = wave_size ? wave_size : NO_ID,
                    .workgroup = argument_number(request, prefixed(request, prefix, "workgroup"), NO_ID),
                    .waves_per_eu = argument_number(request, prefixed(request, prefix, "wavesPerEu"), NO_ID),
                    .lds = argument_number(request, prefixed(request, prefix, "lds"), NO_ID)};
  for (SourceLanguage each = SOURCE_UNKNOWN + 1; language && each < SOURCE_COUNT; each++)
    if (strcmp(language, source_language_name(each)) == 0)
      what_if.language = each;
  Text in_triple = AMDGPU_MACHINE.cpu_of_triple(request->arena, what_if.cpu);
  if (in_triple.length)
    what_if.cpu = in_triple;
  const Processor *processor = find_processor(AMDGPU_MACHINE.processors, what_if.cpu).family;
  if (cpu && !processor)
    refuse_cpu(request, cpu);
  else if (wave_size && wave_size != 32 && wave_size != 64)
    refuse(request, "wave must be 32 or 64, not %u", wave_size);
  else if (wave_size && processor && !has_wave_size(processor, wave_size))
    refuse(request, "%s has only waves of %d", cpu, wave_size == 32 ? 64 : 32);
  return what_if;
}

WhatIf request_what_if(Request *request) {
  return prefixed_what_if(request, "");
}

Verdict walk_verdict(const Walk *walk, const WhatIf *what_if) {
  return find_verdict(walk->loaded->arena, walk->loaded, session_call_graph(walk->request->session), what_if);
}
