#include "write/words/notes.h"

#include "write/words/doubts.h"

typedef struct {
  Arena *arena;
  Notes notes;
} Noter;

static void note_if(Noter *noter, bool holds, const char *format, ...) PRINTF_LIKE(3);
static void note_if(Noter *noter, bool holds, const char *format, ...) {
  if (!holds)
    return;
  va_list arguments;
  va_start(arguments, format);
  PUSH(noter->arena, noter->notes, format_string_from(noter->arena, format, arguments));
  va_end(arguments);
}

static void note_settings(Noter *noter, const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  const GpuWords *words = &gpu->words;
  const Launch *launch = &verdict->launch;
  bool is_kernel = !verdict->stated->callable, is_assumed = verdict->limit.basis == BASIS_ASSUMED;
  bool is_inferred =
      is_assumed && verdict_stage(verdict) != CODE_VIRTUAL && launch->known.requests != BASIS_READ &&
      gpu->find_limit(&verdict->stated->launch).registers > verdict->limit.value && !verdict->compiled;
  note_if(
      noter, is_inferred,
      "The register limit and its cause are not in the input: they are inferred from the registers in use.");
  note_if(noter, launch->known.wave_size == BASIS_ASSUMED,
          "The %s size is not in the input: %u is assumed (--wave).", words->wave, launch->wave_size);
  note_if(noter,
          launch->known.workgroup == BASIS_ASSUMED && !is_inferred && is_kernel && !verdict->told_threads,
          "The %s size is not in the input: %u threads are assumed (--workgroup).", words->workgroup,
          launch->most_threads);
  note_if(noter, launch->known.workgroup == BASIS_UNKNOWN && is_kernel && !verdict->told_threads,
          "The %s size is not in the input, and the occupancy depends on it (--workgroup).",
          words->workgroup);
  if (verdict->told_threads && verdict->counted && !verdict->compiled)
    note_if(noter, true, "As it is, it cannot be launched with %u threads: its registers allow %u.",
            verdict->told_threads, gpu->most_threads(launch, verdict->use.vector));
  note_if(noter, launch->known.requests != BASIS_READ && is_assumed && !is_inferred && is_kernel,
          "The input does not show a %s, which would lower the register limit: none is assumed (%s).",
          words->request, words->request_flag);
  note_if(noter,
          knows_waves(verdict) && verdict->waves.resident < verdict->waves.count && is_kernel &&
              launch->known.workgroup == BASIS_READ,
          "Only %u of these %u %ss make up whole %ss of %u threads, and so really run. Advice goes by those.",
          verdict->waves.resident, verdict->waves.count, words->wave, words->workgroup, launch->most_threads);
}

static void note_lds(Noter *noter, const Verdict *verdict) {
  const char *lds = verdict_gpu(verdict)->words.lds;
  if (verdict->launch.known.lds == BASIS_READ || verdict->stated->callable || verdict->shortage.resource)
    return;
  const char *effect = "which may lower the occupancy, or be more than can be launched";
  if (verdict->launch.language == SOURCE_TRITON)
    note_if(noter, true, "Triton gives %s at launch, %s: see \"shared\" in its .json (--lds).", lds, effect);
  // An index that counts down from the end of its own looks the same.
  else if (verdict->stated->lds_at_launch && verdict->launch.compiled_lds &&
           verdict_stage(verdict) == CODE_ASSEMBLY)
    note_if(noter, true, "It appears to be given more %s at launch, %s (--lds).", lds, effect);
  else if (verdict->stated->lds_at_launch)
    note_if(noter, true, "It is given %s at launch, %s (--lds).", lds, effect);
  else
    note_if(noter, knows_waves(verdict), "The input does not show %s %s%s, %s (--lds).",
            verdict->launch.known.lds ? "any" : "its", lds,
            verdict->launch.known.lds ? " that is given at launch" : "", effect);
}

static void note_gpu(Noter *noter, const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  const FileVerdict *file = &verdict->files[0];
  Figure used = verdict->stated->used[gpu->vector_bank];
  note_if(noter, verdict->scratch.basis == BASIS_BOUND,
          "Its stack has no bound that is known, for recursion, alloca or code that is not in the input: %u "
          "bytes of "
          "%s is only the least.",
          verdict->scratch.value, gpu->words.scratch);
  note_if(noter, verdict->counted && used.basis == BASIS_BOUND && is_whole(&verdict->own),
          "The registers are counted from the code, and the compiler's own count may be higher.");
  note_if(noter, verdict->spare_registers && has_traffic(verdict->spills),
          "A later pass may still move spills from %s to %u idle registers.", gpu->words.scratch,
          verdict->spare_registers);
  note_if(
      noter,
      verdict->counted && verdict->blame && registers_over(file) && registers_over(file) <= file->margin,
      "The pressure includes the allocator's own copies, and is so near the limit that it may have fitted.");
  note_if(noter,
          verdict_stage(verdict) != CODE_VIRTUAL && !verdict->counted && verdict->outcome != OUTCOME_UNKNOWN,
          "The code was compiled under another setting, so this is a forecast from its register pressure.");
  if (verdict->launch.processor)
    note_settings(noter, verdict);
  note_lds(noter, verdict);
  if (verdict->launch.processor && gpu->add_notes)
    gpu->add_notes(noter->arena, &verdict->launch, &verdict->code, verdict->use, &noter->notes);
}

static void note_cpu(Noter *noter, const Verdict *verdict) {
  const Function *function = verdict->flow->function;
  note_if(
      noter, !function_property(function, "target-features") && !function_property(function, "target-cpu"),
      "The input has no function attributes, so how many registers there are is told from its code and any "
      "command line in it. A frame pointer or another processor may change that.");
  note_if(noter, verdict->assumes_mask,
          "The input does not show all that a call keeps: the usual calling convention is assumed.");
  note_if(noter, verdict->flow->pressure.has_unclassed && verdict->doubt != DOUBT_UNCLASSED,
          "Some registers are in none of these files, such as x87's, and are not judged.");
}

Notes verdict_notes(Arena *arena, const Verdict *verdict) {
  Noter noter = {arena};
  if (!verdict->file_count)
    return noter.notes;
  for (uint32_t i = 0; i < verdict->stated->notes.count; i++)
    note_if(&noter, true, "%s", verdict->stated->notes.items[i]); // A copy, as it may outlive the function.
  // Where the outcome is unknown, the doubt is the answer itself.
  if (verdict->doubt && verdict->outcome != OUTCOME_UNKNOWN)
    PUSH(arena, noter.notes, describe_doubt(arena, verdict));
  note_if(&noter, !verdict->counted && is_ssa(verdict->flow->function) && verdict->outcome != OUTCOME_UNKNOWN,
          "The scheduler is still to run, and can move the peak either way.");
  note_if(
      &noter, verdict->pressure.basis == BASIS_BOUND,
      "Its spilled values are too many to follow from block to block, so the pressure is only the least.");
  if (verdict_gpu(verdict))
    note_gpu(&noter, verdict);
  else
    note_cpu(&noter, verdict);
  return noter.notes;
}
