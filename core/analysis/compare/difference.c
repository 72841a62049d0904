#include "analysis/compare/difference.h"

#include "analysis/peaks.h"

Comparison *compare_dumps(Arena *arena, const Log logs[SIDE_COUNT], const Id indexes[SIDE_COUNT],
                          Diagnostics *diagnostics) {
  Comparison *comparison = NEW(arena, Comparison);
  LoadedFunction *sides[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++) {
    LoadedFunction *loaded = sides[side] =
        read_dump(arena, &logs[side], indexes[side], &comparison->stages[side], diagnostics);
    if (!loaded)
      return NULL;
    comparison->flows[side] = loaded->flow;
  }
  const Stage *stages = comparison->stages;
  const Machine *machine = stages_machine(stages, SIDE_COUNT);
  if (!has_banks_of(&stages[BEFORE], machine) || !has_banks_of(&stages[AFTER], machine)) {
    diagnose(diagnostics, NU_ERROR, (Position){0}, "the registers of %s and of %s cannot be compared",
             stages[BEFORE].machine->title, stages[AFTER].machine->title);
    return NULL;
  }
  compare_peaks(arena, comparison, !logs[AFTER].second);
  Bank bank = leading_bank(comparison->flows[stages[AFTER].machine == machine ? AFTER : BEFORE]);
  Charges *charges[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++) {
    comparison->verdicts[side] = find_verdict(arena, sides[side], logs[side].graph, &logs[side].what_if);
    charges[side] = loaded_charges(sides[side]);
  }
  comparison->fill = compare_fills(arena, charges, bank, comparison->one_run);
  return comparison;
}

static const Verdict *judge_ends(Arena *arena, const Log *log, const Stages *history) {
  Verdict *ends = NEW_ARRAY(arena, Verdict, SIDE_COUNT);
  for (Side side = 0; side < SIDE_COUNT; side++) {
    const Stage *stage = side == BEFORE ? history->items : &LAST(*history);
    ends[side] =
        find_verdict(arena, load_function(arena, stage->source, (ReadOptions){0}), log->graph, &log->what_if);
  }
  return ends;
}

// Where the side after has more spills, the dumps that lead up to it.
static Stages trace_spills(Arena *arena, const Log *log, Ids dumps, const Stage stages[SIDE_COUNT]) {
  uint32_t first = log->second ? 0 : stages[BEFORE].number - 1, end = stages[AFTER].number;
  if (traffic_total(stages[AFTER].spills) <= traffic_total(stages[BEFORE].spills) || first + 1 >= end)
    return (Stages){0};
  return read_history(arena, log, (Ids){dumps.items + first, end - first}, &(Diagnostics){.arena = arena});
}

static void compare_biggest_jump(Arena *arena, const Log logs[SIDE_COUNT], FunctionDifference *difference,
                                 Diagnostics *diagnostics) {
  Jump jump = biggest_jump(&difference->history);
  if (jump.after == NO_ID)
    return;
  const Stage *after = &difference->history.items[jump.after];
  Comparison *comparison = compare_dumps(arena, logs, (Id[]){after[-1].index, after->index}, diagnostics);
  if (comparison)
    comparison->leading = jump.bank;
  difference->comparison = comparison;
}

FunctionDifference find_difference(Arena *arena, const Log logs[SIDE_COUNT], Pairing pairing,
                                   const DumpChoice *choice, Diagnostics *diagnostics) {
  FunctionDifference difference = {.pairing = pairing};
  Id indexes[SIDE_COUNT];
  if (is_on_one_side(&pairing))
    return difference;
  if (!logs[AFTER].second && !is_any_dump_chosen(choice)) {
    difference.history = read_history(arena, logs, pairing.dumps[BEFORE], diagnostics);
    difference.spilling = difference.history;
    if (difference.history.count > 1)
      difference.ends = judge_ends(arena, logs, &difference.history);
    compare_biggest_jump(arena, logs, &difference, diagnostics);
  } else if (choose_dumps(logs, &pairing, choice, indexes, diagnostics)) {
    difference.comparison = compare_dumps(arena, logs, indexes, diagnostics);
    if (difference.comparison)
      difference.spilling =
          trace_spills(arena, &logs[AFTER], pairing.dumps[AFTER], difference.comparison->stages);
  }
  return difference;
}
