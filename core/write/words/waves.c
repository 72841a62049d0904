#include "write/words/waves.h"

#include "support/grammar.h"

static void put_workgroup(Buffer *out, const Verdict *verdict) {
  const Launch *launch = &verdict->setting.launch;
  if (verdict->setting.language == SOURCE_TRITON)
    put_format(out, "num_warps=%u", launch->most_threads / launch->wave_size);
  else if (verdict->setting.default_workgroup)
    put_format(out, "%s default workgroup of %u threads",
               verdict->setting.language == SOURCE_HIP ? "HIP's" : "the", launch->most_threads);
  else
    put_format(out, "its workgroup of %u threads", launch->most_threads);
}

void put_cap_cause(Buffer *out, const Verdict *verdict) {
  const Launch *launch = &verdict->setting.launch;
  switch (verdict->cap.cause) {
  case CAP_HARDWARE:
    put(out, "the hardware");
    break;
  case CAP_WORKGROUP:
    put_workgroup(out, verdict);
    break;
  case CAP_WAVES_PER_EU:
    put_format(out, verdict->setting.language == SOURCE_TRITON ? "waves_per_eu=%u" : "a waves-per-eu of %u",
               launch->least_waves);
    break;
  case CAP_DYNAMIC_VGPRS:
    put_format(out, "dynamic VGPRs in blocks of %u", launch->dynamic_block);
    break;
  case CAP_VGPR_REQUEST:
    put_format(out, "amdgpu-num-vgpr=%u", launch->vgpr_request);
    break;
  case CAP_AGPR_LIMIT:
    put_format(out, "amdgpu-agpr-alloc, which allows %u AGPRs", launch->most_agprs);
    break;
  }
}

static void put_wave_limit(Buffer *out, const Verdict *verdict, WaveLimit limit) {
  if (limit == LIMIT_VGPR && verdict->usage.widest)
    put_format(out, "the VGPRs of its callee %.*s", TEXT_ARGS(verdict->usage.widest->name));
  else if (limit == LIMIT_VGPR)
    put(out, "its VGPRs");
  else if (limit == LIMIT_SGPR)
    put(out, "its SGPRs");
  else if (limit == LIMIT_LDS)
    put_format(out, "its %u bytes of LDS", verdict->setting.launch.lds);
  else if (limit == LIMIT_WORKGROUP)
    put_workgroup(out, verdict);
  else if (limit == LIMIT_ATTRIBUTE)
    put(out, verdict->setting.language == SOURCE_TRITON ? "waves_per_eu" : "waves-per-eu");
  else
    put(out, "the hardware");
}

void put_wave_limits(Buffer *out, const Verdict *verdict) {
  const char *separator = ", limited by ";
  for (WaveLimit limit = 0; limit < LIMIT_COUNT; limit++) {
    if (!is_limited_by(&verdict->waves, limit))
      continue;
    put(out, separator);
    put_wave_limit(out, verdict, limit);
    separator = " and equally by ";
  }
}

void put_waves_sentence(Buffer *out, const Verdict *verdict) {
  bool is_bound = !verdict->counted || verdict->caveats[CAVEAT_LDS] || verdict->caveats[CAVEAT_UNFINISHED];
  put_format(out, "It gets %s", is_bound && verdict->waves.count > 1 ? "at most " : "");
  put_counted(out, verdict->waves.count, "wave");
  put(out, " per SIMD");
  if (verdict->setting.cpu.length)
    put_format(out, " on %.*s", TEXT_ARGS(verdict->setting.cpu));
  put_wave_limits(out, verdict);
  put_char(out, '.');
}

const char *describe_occupancy(Arena *arena, const Verdict *verdict) {
  if (!has_waves(flow_machine(verdict->flow)))
    return "Occupancy is known for AMDGPU only.";
  if (!verdict->waves.count && !verdict->setting.cpu.length)
    return "The input names no CPU. Choose one to see the occupancy.";
  if (!verdict->waves.count)
    return format_string(arena, "The occupancy on %.*s is not known.", TEXT_ARGS(verdict->setting.cpu));
  Buffer text = {.arena = arena};
  put_waves_sentence(&text, verdict);
  put(&text, verdict->counted && verdict->whole ? "" : " This is an upper bound.");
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
  put_counted(&text, occupancy->next_waves, "wave");
  put(&text, verdict->outcome == OUTCOME_SPILLS ? " within the cap." : ".");
  return buffer_string(&text);
}
