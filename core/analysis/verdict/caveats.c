#include "analysis/verdict/caveats.h"

static bool depends_on_version(const Verdict *verdict) {
  Launch later = verdict->setting.launch;
  later.llvm_23 = true;
  return find_waves(&later, verdict->usage.vgprs, verdict->usage.sgprs).count != verdict->waves.count;
}

static void find_launch_caveats(Verdict *verdict) {
  const Setting *setting = &verdict->setting;
  const Launch *launch = &setting->launch;
  bool *caveats = verdict->caveats;
  bool is_inferred = caveats[CAVEAT_CAP_INFERRED];
  caveats[CAVEAT_WAVE_SIZE] = !setting->knows_wave_size;
  caveats[CAVEAT_WORKGROUP] = !setting->knows_workgroup && !is_inferred;
  caveats[CAVEAT_WAVES_PER_EU] = !setting->knows_waves_per_eu && !is_inferred &&
                                 (!verdict->counted || verdict->outcome != OUTCOME_SPILLS);
  caveats[CAVEAT_WAVES_PER_EU_IGNORED] =
      setting->knows_waves_per_eu && launch->least_waves && !heeds_waves_per_eu(launch);
  caveats[CAVEAT_LDS] = !setting->knows_lds && !verdict->own.callable && verdict->waves.count > 1;
  caveats[CAVEAT_LDS_TOO_LARGE] = launch->lds > launch->processor->group_lds_kib * 1024U;
  caveats[CAVEAT_LLVM_VERSION] = verdict->stated.llvm_version == NO_ID &&
                                 verdict->stated.counts.waves == NO_ID && verdict->waves.count &&
                                 depends_on_version(verdict);
}

static void find_agpr_caveats(Verdict *verdict) {
  const Processor *processor = verdict->setting.launch.processor;
  if (processor->agprs == AGPRS_NONE)
    return;
  uint32_t without_agprs = MIN(processor->addressable, verdict->cap.registers);
  verdict->caveats[CAVEAT_NEEDS_AGPRS] =
      !verdict->counted && verdict->outcome == OUTCOME_FITS && verdict->demand > without_agprs;
  verdict->caveats[CAVEAT_IDLE_AGPRS] = verdict->counted && verdict->own.stage == CODE_ALLOCATED &&
                                        has_traffic(verdict->own.to_scratch) && idle_agprs(verdict);
}

void find_caveats(Verdict *verdict) {
  const Function *function = verdict->flow->function;
  CodeStage stage = verdict->own.stage;
  bool *caveats = verdict->caveats;
  bool has_compiler_counts =
      verdict->stated.counts.vgprs != NO_ID || verdict->stated.counts.all_vgprs != NO_ID;
  caveats[CAVEAT_CALLEES] = verdict->callees.incomplete && verdict->whole;
  caveats[CAVEAT_UNSCHEDULED] =
      stage == CODE_VIRTUAL && is_ssa(function) && verdict->outcome != OUTCOME_UNKNOWN;
  caveats[CAVEAT_UNFINISHED] =
      verdict->counted && stage != CODE_COUNTS && verdict->whole && !has_compiler_counts;
  caveats[CAVEAT_STOPPED_EARLY] = verdict->counted && overlooks_callees(&verdict->own, &verdict->callees);
  caveats[CAVEAT_NEAR_CAP] = verdict->counted && verdict->blame && verdict->blame != BLAME_ALLOCATOR &&
                             verdict->demand <= verdict->cap.room + verdict->cap.room / 16;
  caveats[CAVEAT_RECOMPILED] = stage != CODE_VIRTUAL && !verdict->counted && verdict->doubt != DOUBT_TILE;
  caveats[CAVEAT_PRIVATE_OR_SPILL] = verdict->own.unsure_of_spills;
  caveats[CAVEAT_SPILL_COUNT] = stage == CODE_COUNTS && verdict->outcome == OUTCOME_SPILLS &&
                                verdict->used.agprs != NO_ID && verdict->used.agprs;
  caveats[CAVEAT_FRAGMENT] = !verdict->whole && verdict->outcome == OUTCOME_SPILLS;
  if (verdict->setting.launch.processor) {
    find_launch_caveats(verdict);
    find_agpr_caveats(verdict);
  }
}
