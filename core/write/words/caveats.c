#include "write/words/caveats.h"

const char *describe_caveat(Arena *arena, const Verdict *verdict, Caveat caveat) {
  const Launch *launch = &verdict->setting.launch;
  switch (caveat) {
  case CAVEAT_WAVE_SIZE:
    return format_string(arena, "The wave size is not in the text: %u is assumed (--wave).",
                         launch->wave_size);
  case CAVEAT_WORKGROUP:
    return format_string(arena,
                         "The workgroup size is not in the text: %u threads are assumed (--workgroup).",
                         launch->most_threads);
  case CAVEAT_WAVES_PER_EU:
    return "The text does not show a waves-per-eu, which would lower the cap: none is assumed "
           "(--waves-per-eu).";
  case CAVEAT_WAVES_PER_EU_IGNORED:
    return format_string(arena,
                         "LLVM ignores a waves-per-eu of %u here: the workgroup, LDS or CPU rules it out.",
                         launch->least_waves);
  case CAVEAT_CAP_INFERRED:
    return "The cap and its cause are not in the text: they are inferred from the registers used before "
           "spilling.";
  case CAVEAT_LDS:
    if (verdict->setting.language == SOURCE_TRITON)
      return "Triton gives LDS at launch, which may lower the waves: see \"shared\" in its .json (--lds).";
    return verdict->stated.lds == NO_ID
               ? "LDS is not in the text, and may lower the waves (--lds)."
               : "LDS that is given at launch is not counted, and may lower the waves (--lds).";
  case CAVEAT_LDS_TOO_LARGE:
    return format_string(arena,
                         "It cannot be launched: a workgroup can have only %u bytes of LDS on this CPU.",
                         launch->processor->group_lds_kib * 1024U);
  case CAVEAT_LLVM_VERSION:
    return "The waves are as LLVM 22 counts them; LLVM 23 counts fewer.";
  case CAVEAT_CALLEES:
    return "It calls code that is not in the text, which may need more registers, or spill.";
  case CAVEAT_UNSCHEDULED:
    return "The scheduler is still to run, and can move the peak either way.";
  case CAVEAT_NEEDS_AGPRS:
    return "It fits only by moving values through AGPRs, and then the allocator sometimes spills all the "
           "same.";
  case CAVEAT_IDLE_AGPRS:
    return format_string(arena, "A later pass may still move spills from scratch to the %u idle AGPRs.",
                         idle_agprs(verdict));
  case CAVEAT_UNFINISHED:
    return "The registers are counted from the code, and the compiler's own count may be higher.";
  case CAVEAT_STOPPED_EARLY:
    return format_string(arena,
                         "This MIR uses %u VGPRs, as -stop-after hides what callees leave alone; the figure "
                         "is a forecast for a full compile.",
                         verdict->own.registers.vgprs);
  case CAVEAT_NEAR_CAP:
    return "The demand includes the allocator's own copies, and is so near the cap that it may have fitted.";
  case CAVEAT_RECOMPILED:
    return "The code was compiled under another setting, so this is a forecast from its demand.";
  case CAVEAT_PRIVATE_OR_SPILL:
    return "No comment marks the spills, and a private array with fixed indexes looks the same.";
  case CAVEAT_SPILL_COUNT:
    return "The count includes spills to AGPRs, so the scratch may instead be a private array.";
  case CAVEAT_FEATURES:
    return "The text has no function attributes, so how many registers there are is told from its code and "
           "any command line in it. A frame pointer or another processor may change that.";
  case CAVEAT_MASK:
    return "The text does not show all that a call keeps: the usual calling convention is assumed.";
  case CAVEAT_OTHER_CLASSES:
    return "Some registers are in none of these banks, such as x87's, and are not judged.";
  case CAVEAT_FRAGMENT:
    return "This is not the whole function, so there may be more.";
  case CAVEAT_COUNT:
    break;
  }
  return NULL;
}
