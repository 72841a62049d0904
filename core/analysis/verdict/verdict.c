#include "analysis/verdict/verdict.h"

#include "analysis/verdict/advice.h"
#include "analysis/verdict/launching.h"
#include "analysis/verdict/register_files.h"
#include "analysis/verdict/spilling.h"

static Blame find_blame(const Verdict *verdict) {
  const FileVerdict *file = &verdict->files[0];
  RegisterLimit limit = binding_limit(verdict);
  bool can_tell = is_whole(&verdict->own) && is_read(verdict->pressure) && limit.room &&
                  (has_traffic(all_spills(verdict)) || !verdict->counted);
  if (verdict->spilling != OUTCOME_SPILLS || !can_tell)
    return BLAME_NONE;
  uint32_t pressure = verdict->counted || verdict->culprit ? verdict->pressure.value : file->calls.firm_peak;
  if (pressure > limit.room) {
    if (limit.room < file->limit.room)
      return BLAME_CALLEE;
    if (verdict->advice.kind == ADVICE_RAISE_LIMIT)
      return BLAME_LIMIT;
    return !verdict->culprit && file->round_loop.need > limit.room ? BLAME_LOOP : BLAME_ORDER;
  }
  if (file->calls.call.over)
    return BLAME_CALL;
  // A limit that is only assumed may not be the one that it had, and a GPU's calls keep only some registers.
  return is_read(verdict->limit) && !verdict->own.use.calls && !verdict->stated->callable ? BLAME_ALLOCATOR
                                                                                          : BLAME_NONE;
}

static void find_widest_line(Arena *arena, LoadedFunction *loaded, Verdict *verdict) {
  if (verdict->advice.kind != ADVICE_FEWER_REGISTERS || peak_row(verdict) == NO_ID)
    return;
  FillGroups lines = fill_at_peak(arena, loaded, verdict->files[0].bank).groups[BY_LINE];
  if (has_source_lines(lines)) {
    verdict->widest_line = lines.items[0].source;
    verdict->widest_line_size = lines.items[0].size;
  }
}

// Completes a verdict that has its code and its launch.
static Verdict judge(Arena *arena, LoadedFunction *loaded, Verdict verdict) {
  const Gpu *gpu = verdict_gpu(&verdict);
  judge_files(arena, loaded, gpu ? find_register_limit(&verdict) : (RegisterLimit){0}, &verdict);
  if (gpu)
    judge_launch(&verdict);
  else
    verdict.limit = read_figure_of(verdict.files[0].limit.registers);
  judge_spilling(&verdict);
  verdict.outcome = verdict.shortage.resource ? OUTCOME_CANNOT_LAUNCH : verdict.spilling;
  verdict.advice = choose_advice(&verdict);
  verdict.blame = find_blame(&verdict);
  find_widest_line(arena, loaded, &verdict);
  return verdict;
}

// What was compiled is never replaced: a what-if that departs from it is a second verdict.
static Verdict judge_what_if(Arena *arena, LoadedFunction *loaded, Verdict base, const WhatIf *what_if) {
  Verdict asked = base;
  asked.launch = apply_what_if(verdict_gpu(&base), base.stated, base.launch, what_if);
  if (asked.launch.processor == base.launch.processor && !has_figures(what_if))
    return judge(arena, loaded, base);
  Verdict *own = NEW(arena, Verdict);
  *own = base.counted ? judge(arena, loaded, base) : base;
  Departure departure = find_departure(own, &asked.launch);
  asked.counted &= departure <= SAME_CODE;
  asked.doubt = departure == OTHER_TILE ? DOUBT_TILE : DOUBT_NONE;
  if (base.counted && departure != SAME_SETTINGS) {
    own->cpu = chosen_cpu(loaded->function, loaded->function->cpu.length ? &(WhatIf){0} : what_if);
    asked.compiled = own;
  }
  return judge(arena, loaded, asked);
}

Verdict find_verdict(Arena *arena, LoadedFunction *loaded, CallGraph *graph, const WhatIf *what_if) {
  const Function *function = loaded->function;
  const Machine *machine = function->machine;
  Verdict verdict = {.flow = loaded->flow, .slot_flow = loaded_spills(loaded)->holders.flow};
  Stated *stated = find_stated(arena, function, what_if, &verdict.properties);
  verdict.stated = stated;
  verdict.cpu = chosen_cpu(function, what_if);
  Footprint *own = NEW(arena, Footprint);
  verdict.own = *own = measure_footprint(loaded, stated);
  if (!machine->gpu && !machine_conventions(machine)) {
    verdict.doubt = DOUBT_MACHINE;
    return verdict;
  }
  verdict.counted = verdict_stage(&verdict) != CODE_VIRTUAL;
  if (!machine->gpu)
    return judge(arena, loaded, verdict);
  verdict.callees = find_callees(arena, graph, loaded->flow);
  verdict.code = call_tree(arena, own, &verdict.callees);
  find_own_launch(arena, what_if, stated, &verdict);
  return judge_what_if(arena, loaded, verdict, what_if);
}
