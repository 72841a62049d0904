#include "analysis/compare/difference.h"

Comparison *compare_dumps(Arena *arena, const Log logs[SIDE_COUNT], const Id indexes[SIDE_COUNT],
                          Diagnostics *diagnostics) {
  Comparison *comparison = NEW(arena, Comparison);
  for (Side side = 0; side < SIDE_COUNT; side++) {
    LoadedFunction *loaded =
        read_dump(arena, &logs[side], indexes[side], &comparison->stages[side], diagnostics);
    if (!loaded)
      return NULL;
    comparison->flows[side] = loaded->flow;
  }
  const Stage *stages = comparison->stages;
  const Machine *machine = stages_machine(stages, SIDE_COUNT);
  if (!has_banks_of(&stages[BEFORE], machine) || !has_banks_of(&stages[AFTER], machine)) {
    diagnose(diagnostics, NU_ERROR, (Place){0}, "the registers of %s and of %s cannot be compared",
             stages[BEFORE].machine->title, stages[AFTER].machine->title);
    return NULL;
  }
  compare_peaks(arena, comparison, !logs[AFTER].second);
  return comparison;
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
    compare_biggest_jump(arena, logs, &difference, diagnostics);
  } else if (choose_dumps(logs, &pairing, choice, indexes, diagnostics)) {
    difference.comparison = compare_dumps(arena, logs, indexes, diagnostics);
  }
  return difference;
}
