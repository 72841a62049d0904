#include "analysis/verdict/verdict.h"

#include "analysis/peaks.h"
#include "analysis/verdict/bank_verdict.h"
#include "analysis/verdict/caveats.h"
#include "analysis/verdict/estimate.h"
#include "analysis/verdict/inference.h"

static void find_demand(Verdict *verdict) {
  verdict->demand = verdict->own.stage == CODE_COUNTS ? NO_ID : verdict->own.demand.need;
  for (uint32_t i = 0; i < verdict->callees.list.count; i++) {
    const Callee *callee = verdict->callees.list.items[i];
    if (callee->footprint.demand.need > verdict->demand) {
      verdict->demand = callee->footprint.demand.need;
      verdict->hungriest = callee;
    }
  }
}

// The compiler's count of spills includes those to AGPRs, and its scratch includes private arrays.
static Outcome outcome_of_counts(const Verdict *verdict) {
  const CompilerCounts *counts = &verdict->stated.counts;
  const Processor *processor = verdict->setting.launch.processor;
  if (counts->scratch == 0 || counts->vgpr_spills == 0)
    return OUTCOME_FITS;
  bool has_no_agprs = counts->agprs == 0 || (processor && processor->agprs == AGPRS_NONE);
  return counts->vgpr_spills != NO_ID && (counts->scratch != NO_ID || has_no_agprs) ? OUTCOME_SPILLS
                                                                                    : OUTCOME_UNKNOWN;
}

static Outcome compiled_outcome(const Verdict *verdict) {
  if (verdict->own.stage == CODE_COUNTS)
    return outcome_of_counts(verdict);
  bool spills = has_traffic(verdict->own.to_scratch);
  for (uint32_t i = 0; i < verdict->callees.list.count; i++)
    spills |= has_traffic(verdict->callees.list.items[i]->footprint.to_scratch);
  return spills ? OUTCOME_SPILLS : OUTCOME_FITS;
}

static uint32_t used_vgprs(const Verdict *verdict) {
  const CompilerCounts *counts = &verdict->stated.counts;
  if (verdict->used.vgprs == NO_ID)
    return counts->claimed_vgprs;
  return counted_vgprs(verdict->setting.launch.processor, verdict->used.vgprs, verdict->used.agprs);
}

// Whether the user asks about a setting under which the compiler would have made other code.
static bool needs_recompiling(const Verdict *verdict) {
  if (!verdict->setting.launch.processor || used_vgprs(verdict) == NO_ID)
    return false;
  if (verdict->setting.other_processor || verdict->setting.splits_tile_anew)
    return true;
  Cap cap = find_cap(&verdict->setting.launch);
  if (!verdict->setting.changes_cap)
    return false;
  return used_vgprs(verdict) > cap.registers ||
         (verdict->outcome == OUTCOME_SPILLS && stops_short(cap, used_vgprs(verdict)));
}

static void judge_compiled(Verdict *verdict) {
  Setting *setting = &verdict->setting;
  verdict->counted = true;
  verdict->doubt = verdict->outcome == OUTCOME_UNKNOWN ? DOUBT_SCRATCH : DOUBT_NONE;
  if (verdict->stated.counts.waves != NO_ID)
    verdict->waves.count = verdict->stated.counts.waves;
  if (!setting->launch.processor)
    return;
  Usage usage = {used_vgprs(verdict), verdict->used.sgprs == NO_ID ? 0 : verdict->used.sgprs,
                 widest_callee(&verdict->own, &verdict->callees)};
  if (usage.vgprs != NO_ID) {
    verdict->usage = usage;
    if (verdict->outcome == OUTCOME_SPILLS && verdict->whole && !verdict->stated.has_attributes)
      verdict->caveats[CAVEAT_CAP_INFERRED] = infer_cap(setting, usage.vgprs);
    infer_wave_limit(setting, &verdict->stated, usage.vgprs, usage.sgprs);
    verdict->waves = find_waves(&setting->launch, usage.vgprs, usage.sgprs);
  }
  verdict->cap = find_cap(&setting->launch);
  if (has_traffic(verdict->own.to_scratch) && verdict->own.stage == CODE_ALLOCATED &&
      verdict->own.spill_bytes <= idle_agprs(verdict) * sizeof(uint32_t))
    verdict->outcome = OUTCOME_TIGHT;
}

static void forecast(Verdict *verdict) {
  const Launch *launch = &verdict->setting.launch;
  verdict->outcome = OUTCOME_UNKNOWN;
  if (!launch->processor) {
    verdict->doubt = DOUBT_CPU;
    return;
  }
  verdict->cap = find_cap(launch);
  if (verdict->demand == NO_ID) {
    verdict->doubt = DOUBT_NO_CODE;
    return;
  }
  if (verdict->setting.splits_tile_anew) {
    verdict->doubt = DOUBT_TILE;
    return;
  }
  verdict->usage = expected_usage(&verdict->own, &verdict->callees, launch, verdict->cap);
  verdict->waves = find_waves(launch, verdict->usage.vgprs, verdict->usage.sgprs);
  if (verdict->demand > verdict->cap.room)
    verdict->outcome = OUTCOME_SPILLS;
  else if (verdict->flow->pressure.peaks[BANK_REG].need)
    verdict->doubt = DOUBT_UNCLASSED;
  else
    verdict->outcome = verdict->demand > comfortable_demand(verdict->cap) ? OUTCOME_TIGHT : OUTCOME_FITS;
}

static Blame find_blame(const Verdict *verdict) {
  if (verdict->demand <= verdict->cap.room)
    return BLAME_ALLOCATOR;
  if (verdict->advice.kind == ADVICE_RAISE_CAP)
    return BLAME_CAP;
  return hungriest_footprint(verdict)->held.need > verdict->cap.room ? BLAME_LOOP : BLAME_ORDER;
}

static bool can_advise_on_waves(const Verdict *verdict) {
  // What is not known may be the real limit.
  if (!verdict->waves.count || !verdict->setting.knows_lds || !verdict->setting.knows_workgroup)
    return false;
  // The calling convention leaves gaps among the registers, so a cut in values is no cut in these.
  if (verdict->own.callable || verdict->own.calls)
    return false;
  // The allocator sets SGPRs aside that no virtual register shows.
  return verdict->counted || !is_limited_by(&verdict->waves, LIMIT_SGPR);
}

static Advice choose_advice(const Verdict *verdict) {
  const Setting *setting = &verdict->setting;
  if (verdict->outcome == OUTCOME_FITS)
    return can_advise_on_waves(verdict) ? gain_waves(setting, verdict->usage.vgprs, verdict->usage.sgprs)
                                        : (Advice){0};
  bool awaits_later_pass = verdict->counted && verdict->outcome == OUTCOME_TIGHT;
  if (verdict->outcome == OUTCOME_UNKNOWN || verdict->demand == NO_ID || awaits_later_pass)
    return (Advice){0};
  Advice advice = raise_cap(setting, verdict->demand, verdict->usage.sgprs);
  return advice.kind ? advice : cut_registers(setting, verdict->demand, verdict->usage.sgprs);
}

static void find_widest_line(Arena *arena, LoadedFunction *loaded, Verdict *verdict) {
  if (verdict->advice.kind != ADVICE_FEWER_REGISTERS || demand_row(verdict) == NO_ID)
    return;
  FillGroups lines = fill_at_peak(arena, loaded, leading_bank(loaded->flow)).groups[BY_LINE];
  if (has_source_lines(lines)) {
    verdict->widest_line = lines.items[0].source;
    verdict->widest_line_size = lines.items[0].size;
  }
}

static uint32_t find_scratch(const Verdict *verdict) {
  if (verdict->stated.counts.scratch != NO_ID)
    return verdict->stated.counts.scratch;
  bool is_settled = verdict->own.stage == CODE_ALLOCATED && verdict->whole && !verdict->own.calls;
  return is_settled ? verdict->own.spill_bytes + verdict->own.private_bytes : NO_ID;
}

Verdict find_verdict(Arena *arena, LoadedFunction *loaded, CallGraph *graph, const WhatIf *what_if) {
  const Function *function = loaded->function;
  Verdict verdict = {.flow = loaded->flow,
                     .own = {.stage = code_stage(loaded->flow)},
                     .whole = !function->not_whole.reason && !function->lost_lines,
                     .demand = NO_ID,
                     .used = {NO_ID, NO_ID, NO_ID},
                     .scratch = NO_ID};
  if (!has_waves(function->machine)) {
    verdict.setting.cpu = function->cpu;
    if (machine_conventions(function->machine))
      judge_banks(arena, loaded, &verdict);
    else
      verdict.doubt = DOUBT_MACHINE;
    return verdict;
  }
  verdict.stated = find_stated(function);
  verdict.setting = choose_setting(function, &verdict.stated, what_if);
  verdict.own = measure_footprint(loaded, &verdict.stated);
  verdict.callees = find_callees(arena, graph, function);
  verdict.scratch = find_scratch(&verdict);
  find_demand(&verdict);

  bool is_compiled = verdict.own.stage != CODE_VIRTUAL;
  if (is_compiled) {
    verdict.used = used_registers(&verdict.own, &verdict.callees, &verdict.stated.counts,
                                  verdict.setting.launch.processor);
    verdict.outcome = compiled_outcome(&verdict);
  }
  if (is_compiled && !needs_recompiling(&verdict))
    judge_compiled(&verdict);
  else
    forecast(&verdict);

  if (!verdict.whole && verdict.outcome != OUTCOME_SPILLS) {
    verdict.outcome = OUTCOME_UNKNOWN;
    verdict.doubt = DOUBT_FRAGMENT;
  }
  if (verdict.cap.room && verdict.whole && verdict.doubt != DOUBT_TILE) {
    verdict.advice = choose_advice(&verdict);
    find_widest_line(arena, loaded, &verdict);
    if (verdict.outcome == OUTCOME_SPILLS && verdict.demand != NO_ID)
      verdict.blame = find_blame(&verdict);
    verdict.has_estimate = estimate_spills(loaded, &verdict.own, verdict.cap, &verdict.estimate);
  }
  find_caveats(&verdict);
  if (verdict.caveats[CAVEAT_LDS_TOO_LARGE])
    verdict.waves = (Waves){0};
  return verdict;
}
