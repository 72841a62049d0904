#include "query/verdicts.h"

#include "analysis/verdict/estimate.h"
#include "support/scan.h"

const Parameter WHAT_IF_PARAMETERS[] = {WHAT_IF_PARAMETER_ITEMS(""), {0}};

static void refuse_cpu(Request *request, const char *name) {
  Buffer names = {.arena = request->arena};
  for (size_t i = 0; gpu_machine_at(i); i++)
    for (ProcessorNames at = processor_names(gpu_machine_at(i)->gpu->processors); next_processor_name(&at);)
      put_format(&names, "%s%.*s", names.length ? ", " : "", TEXT_ARGS(at.name));
  refuse(request, "the target '%s' is not known; choose from %s", name, buffer_string(&names));
}

// Of any GPU, by its name or by a triple.
static NamedProcessor find_any_processor(Arena *arena, Text name) {
  NamedProcessor found = {0};
  for (size_t i = 0; !found.family && gpu_machine_at(i); i++) {
    const Machine *machine = gpu_machine_at(i);
    Text in_triple = machine->cpu_of_triple ? machine->cpu_of_triple(arena, name) : (Text){0};
    found = find_processor(machine->gpu->processors, in_triple.length ? in_triple : name);
  }
  return found;
}

static const char *prefixed_string(const Request *request, const char *prefix, const char *name) {
  const char *value = argument_string(request, format_string(request->arena, "%s%s", prefix, name));
  return value ? value : "";
}

static Figure prefixed_figure(const Request *request, const char *prefix, const char *name) {
  return read_figure_of(argument_number(request, format_string(request->arena, "%s%s", prefix, name), NO_ID));
}

// "lds=1024,stages=2" gives built.lds and built.stages.
static Properties built_properties(Arena *arena, Text list) {
  Properties properties = {0};
  for (; list.length; eat_char(&list, ',')) {
    Text value = take_until(&list, ','), key = take_until(&value, '=');
    eat_char(&value, '=');
    PUSH(arena, properties, (Property){text_of(format_string(arena, "built.%.*s", TEXT_ARGS(key))), value});
  }
  return properties;
}

WhatIf prefixed_what_if(Request *request, const char *prefix) {
  const char *cpu = prefixed_string(request, prefix, "cpu");
  NamedProcessor processor = find_any_processor(request->arena, text_of(cpu));
  uint32_t wave_size = prefixed_figure(request, prefix, "wave").value;
  if (*cpu && !processor.family)
    refuse_cpu(request, cpu);
  else if (wave_size && wave_size != 32 && wave_size != 64)
    refuse(request, "wave must be 32 or 64, not %u", wave_size);
  else if (wave_size && processor.family && !has_wave_size(processor.family, wave_size))
    refuse(request, "%s has only waves of %d", cpu, wave_size == 32 ? 64 : 32);
  return (WhatIf){.cpu = processor.name,
                  .wave_size = read_figure_of(wave_size ? wave_size : NO_ID),
                  .workgroup = prefixed_figure(request, prefix, "workgroup"),
                  .waves = prefixed_figure(request, prefix, "wavesPerEu"),
                  .registers = prefixed_figure(request, prefix, "maxRegisters"),
                  .lds = prefixed_figure(request, prefix, "lds"),
                  .language = find_source_language(text_of(prefixed_string(request, prefix, "language"))),
                  .built =
                      built_properties(request->arena, text_of(prefixed_string(request, prefix, "built")))};
}

WhatIf request_what_if(Request *request) {
  return prefixed_what_if(request, "");
}

Verdict full_verdict(Request *request, Arena *arena, LoadedFunction *loaded, const WhatIf *what_if) {
  Verdict verdict = find_verdict(arena, loaded, session_call_graph(request->session), what_if);
  add_estimate(loaded, &verdict);
  return verdict;
}

Verdict walk_verdict(const Walk *walk, const WhatIf *what_if) {
  return full_verdict(walk->request, walk->arena, walk->loaded, what_if);
}
