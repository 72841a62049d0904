#include "distance/llvm/furthest.h"

// Whether `a` counts as closer than `b`, which is at the same distance. This is not transitive,
// so the order of visits matters.
static bool wins_tie(const Function *function, const Entry *a, const Entry *b) {
  if (a->use == b->use)
    return false;
  const Operand *a_use = &function->operands.items[a->use], *b_use = &function->operands.items[b->use];
  const Instruction *a_user = &function->instructions.items[a_use->instruction];
  const Instruction *b_user = &function->instructions.items[b_use->instruction];
  if (a_user->phi && !b_user->phi && a_user->block == b_user->block && b_user > a_user && b_user[-1].phi)
    return true;
  return function->registers.items[a_use->reg].llvm_number >
         function->registers.items[b_use->reg].llvm_number;
}

static const Entry *entries_of(const Held *held, bool by_part, uint32_t *count) {
  *count = by_part && held->slots.count ? held->slots.count : 1;
  return by_part && held->slots.count ? held->slots.items : &held->main;
}

// Leaves in `ties` the registers with an entry at the greatest distance, in visiting order.
static int64_t find_ties(FurthestFinder *finder, bool by_part) {
  const Sweep *sweep = finder->sweep;
  int64_t greatest = INT64_MIN;
  finder->ties.count = 0;
  for (uint32_t i = 0; i < sweep->listed.count; i++) {
    Id reg = sweep->listed.items[i];
    uint32_t count;
    const Entry *entries = entries_of(&sweep->held[reg], by_part, &count);
    int64_t distance = INT64_MIN;
    for (uint32_t k = 0; k < count; k++)
      distance = MAX(distance, entry_distance(sweep, &entries[k]));
    if (distance < greatest)
      continue;
    if (distance > greatest)
      finder->ties.count = 0;
    greatest = distance;
    PUSH(sweep->arena, finder->ties, (uint64_t)sweep->tracker.cell_of[reg] << 32 | reg);
  }
  sort_keys(finder->ties.items, finder->ties.count);
  return greatest;
}

static const Entry *furthest(FurthestFinder *finder, bool by_part) {
  const Sweep *sweep = finder->sweep;
  int64_t greatest = find_ties(finder, by_part);
  const Entry *held = NULL;
  for (uint32_t i = 0; i < finder->ties.count; i++) {
    uint32_t count;
    const Entry *entries = entries_of(&sweep->held[(Id)finder->ties.items[i]], by_part, &count);
    for (uint32_t k = 0; k < count; k++)
      if (entry_distance(sweep, &entries[k]) == greatest &&
          (!held || wins_tie(sweep->graph.function, held, &entries[k])))
        held = &entries[k];
  }
  return held;
}

const Entry *furthest_register(FurthestFinder *finder) {
  return furthest(finder, false);
}

const Entry *furthest_part(FurthestFinder *finder) {
  return furthest(finder, true);
}
