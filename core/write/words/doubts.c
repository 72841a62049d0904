#include "write/words/doubts.h"

#include "write/words/figures.h"

static void put_missing_part(Buffer *out, const Verdict *verdict) {
  const char *reason = verdict->flow->function->not_whole.reason;
  put(out, "This is not the whole function, as ");
  if (verdict->own.omission == OMISSION_FEWER_SPILLS)
    put_format(out, "the compiler counts %u spill stores and the code shows %u",
               verdict->stated->own_stores.value, verdict->own.to_memory.stored);
  else
    put(out, reason ? reason : "some lines could not be read");
  put(out, verdict->spilling == OUTCOME_SPILLS ? ", so there may be more."
                                               : ", so whether it spills is not known.");
}

static void put_unknown_scratch(Buffer *out, const Verdict *verdict) {
  const char *memory = memory_of(verdict);
  if (verdict->counted && verdict->spills_basis == BASIS_ASSUMED)
    put_format(out,
               "Its spills lie among its own data in %s, with no marks, so their count may be a little high. "
               "The compiler's own listing has the marks.",
               memory);
  else if (verdict_stage(verdict) != CODE_COUNTS)
    put_format(out,
               "It uses %s for a cause that the input does not show, which may be spills, a private array or "
               "arguments. The compiler's own listing, whole and with its comments, tells which.",
               memory);
  else if (verdict->spilling == OUTCOME_SPILLS)
    put(out, "Counts alone do not tell all of its spills, or which are in loops.");
  else if (!is_known(verdict->scratch))
    put(out, "These counts do not tell whether it spills.");
  else
    put_format(
        out,
        "It has %s%u bytes of %s, and these counts do not tell what for: a private array, or spills, its "
        "own or those of a function that it calls.",
        is_read(verdict->scratch) ? "" : "at least ", verdict->scratch.value, memory);
}

static void put_unknown_settings(Buffer *out, const Verdict *verdict) {
  const GpuWords *words = &verdict_gpu(verdict)->words;
  const Launch *launch = &verdict->launch;
  put(out, "Its ");
  put_pressure_and_limit(out, verdict);
  put(out, " that is assumed. The real limit depends on settings that the input does not show: give");
  put(out, launch->known.wave_size == BASIS_READ ? "" : " --wave");
  put(out, launch->known.workgroup == BASIS_READ ? "" : " --workgroup");
  if (launch->known.requests != BASIS_READ)
    put_format(out, " %s (0 for none)", words->request_flag);
  put_char(out, '.');
}

static void put_doubt(Buffer *out, const Verdict *verdict) {
  switch (verdict->doubt) {
  case DOUBT_MACHINE:
    put(out,
        "This machine's registers are not described, so each value counts as one and the count is rough.");
    break;
  case DOUBT_PROCESSOR:
    put(out, "The register limit depends on the target, ");
    if (verdict->cpu.length)
      put_format(out, "and %.*s is not known", TEXT_ARGS(verdict->cpu));
    else
      put(out, "which the input does not name");
    put(out, ": choose one (--cpu).");
    break;
  case DOUBT_SETTINGS:
    put_unknown_settings(out, verdict);
    break;
  case DOUBT_UNCLASSED:
    put(out,
        "Some of its registers have no class yet, so they cannot be held against the limit. Take the MIR "
        "from after machine-scheduler.");
    break;
  case DOUBT_FRAGMENT:
    put_missing_part(out, verdict);
    break;
  case DOUBT_CALLEES:
    put(out, "It calls code that is not in the input, which may spill, or take more registers.");
    break;
  case DOUBT_SCRATCH:
    put_unknown_scratch(out, verdict);
    break;
  case DOUBT_RECOMPILE:
    put(out, "Only compiling it again tells what it would do under another setting.");
    break;
  case DOUBT_TILE:
    put_format(
        out,
        "With another num_warps each thread holds another share of the tile, so only compiling it again "
        "tells whether it would keep within the limit of %u.",
        verdict->limit.value);
    break;
  case DOUBT_NONE:
    break;
  }
}

const char *describe_doubt(Arena *arena, const Verdict *verdict) {
  Buffer text = {.arena = arena};
  put_doubt(&text, verdict);
  return buffer_string(&text);
}

void put_unknown_outcome(Buffer *out, const Verdict *verdict) {
  put_doubt(out, verdict);
  Doubt doubt = verdict->doubt;
  if (is_known(verdict->pressure) &&
      (doubt == DOUBT_PROCESSOR || doubt == DOUBT_FRAGMENT || doubt == DOUBT_CALLEES)) {
    put(out, doubt == DOUBT_PROCESSOR ? " Its " : " In this part, ");
    put_pressure(out, verdict);
    put_char(out, '.');
  }
}
