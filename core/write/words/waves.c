#include "write/words/waves.h"

#include "support/grammar.h"

void put_waves(Buffer *out, const Verdict *verdict, uint32_t count) {
  const GpuWords *words = &verdict_gpu(verdict)->words;
  put_counted(out, count, words->wave);
  put_format(out, " per %s", words->unit);
}

static void put_wave_limit(Buffer *out, const Verdict *verdict, WaveLimit limit) {
  const Machine *machine = flow_machine(verdict->flow);
  const Gpu *gpu = machine->gpu;
  if (limit == LIMIT_VECTOR && verdict->widest)
    put_format(out, "the %ss of its callee %.*s", bank_title(machine, gpu->vector_bank),
               TEXT_ARGS(verdict->widest->name));
  else if (limit == LIMIT_VECTOR || limit == LIMIT_SCALAR)
    put_format(out, "its %ss",
               bank_title(machine, limit == LIMIT_VECTOR ? gpu->vector_bank : gpu->scalar_bank));
  else if (limit == LIMIT_LDS)
    put_format(out, "its %u bytes of %s", verdict->launch.lds, gpu->words.lds);
  else if (limit == LIMIT_WORKGROUP)
    put_format(out, "its %s of %u threads", gpu->words.workgroup, verdict->launch.most_threads);
  else if (limit == LIMIT_REQUEST && verdict->launch.known.requests == BASIS_READ)
    put(out, gpu->words.request);
  else if (limit == LIMIT_REQUEST)
    put_format(out, "the registers that it reserves, as a %s would have it do", gpu->words.request);
  else
    put(out, "the hardware");
}

void put_occupancy(Buffer *out, const Verdict *verdict) {
  put(out, verdict->waves_basis != BASIS_READ && verdict->waves.count > 1 ? "at most " : "");
  put_waves(out, verdict, verdict->waves.count);
  if (verdict->cpu.length)
    put_format(out, " on %.*s", TEXT_ARGS(verdict->cpu));
  const char *separator = ", limited by ";
  for (WaveLimit limit = 0; limit < LIMIT_COUNT; limit++) {
    if (!is_limited_by(&verdict->waves, limit))
      continue;
    put(out, separator);
    put_wave_limit(out, verdict, limit);
    separator = " and equally by ";
  }
}

void put_occupancy_sentence(Buffer *out, const Verdict *verdict) {
  put(out, "Occupancy is ");
  put_occupancy(out, verdict);
  put_char(out, '.');
}

const char *describe_occupancy(Arena *arena, const Verdict *verdict) {
  if (!verdict_gpu(verdict))
    return "Occupancy is known for GPUs only.";
  if (verdict->outcome == OUTCOME_CANNOT_LAUNCH)
    return "It cannot be launched, so it has no occupancy.";
  if (!knows_waves(verdict) && !verdict->cpu.length)
    return "The input names no target. Choose one to see the occupancy.";
  if (!knows_waves(verdict))
    return format_string(arena, "The occupancy on %.*s is not known.", TEXT_ARGS(verdict->cpu));
  Buffer text = {.arena = arena};
  put_occupancy_sentence(&text, verdict);
  put(&text, verdict->waves_basis == BASIS_READ ? "" : " This is an upper bound.");
  return buffer_string(&text);
}

const char *describe_cuts(Arena *arena, const Verdict *verdict, const Occupancy *occupancy) {
  Buffer text = {.arena = arena};
  for (uint32_t i = 0; i < occupancy->cut_count; i++) {
    put(&text, i ? " and " : "");
    put_counted(&text, occupancy->cuts[i].fewer,
                bank_title(flow_machine(verdict->flow), occupancy->cuts[i].bank));
    put(&text, " fewer");
  }
  put(&text, " gives ");
  put_counted(&text, occupancy->next_waves, verdict_gpu(verdict)->words.wave);
  put(&text, verdict->outcome >= OUTCOME_TIGHT ? " within the register limit."
             : occupancy->is_conditional       ? ", unless its launch limits them."
                                               : ".");
  return buffer_string(&text);
}
