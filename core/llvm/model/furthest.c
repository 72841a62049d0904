#include "llvm/model/furthest.h"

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
  return a_use->reg > b_use->reg;
}

static const Entry *entries_of(const Held *held, bool by_part, uint32_t *count) {
  *count = by_part && held->slots.count ? held->slots.count : 1;
  return by_part && held->slots.count ? held->slots.items : &held->main;
}

static void consider(const Sweep *sweep, Leaders *leaders, bool by_part, Id reg) {
  if (sweep->held[reg].listed_at == NO_ID)
    return;
  uint32_t count;
  const Entry *entries = entries_of(&sweep->held[reg], by_part, &count);
  int64_t distance = INT64_MIN;
  for (uint32_t k = 0; k < count; k++) {
    distance = MAX(distance, entry_distance(sweep, &entries[k]));
    if (!entries[k].relative)
      leaders->greatest_fixed = MAX(leaders->greatest_fixed, entries[k].distance);
  }
  if (distance < leaders->distance)
    return;
  if (distance > leaders->distance)
    leaders->registers.count = 0;
  leaders->distance = distance;
  PUSH(sweep->arena, leaders->registers, (uint64_t)sweep->tracker.cell_of[reg] << 32 | reg);
}

// Looks only at the last row's leaders and at what the step updated. That will do if the best of
// them is still beyond all others, which have fallen by the step's length or stayed fixed.
static bool follow_leaders(const Sweep *sweep, Leaders *leaders, bool by_part) {
  if (sweep->step != leaders->step + 1 || sweep->id < leaders->id || leaders->registers.count == 0)
    return false;
  int64_t before = leaders->distance;
  uint32_t count = leaders->registers.count;
  leaders->distance = INT64_MIN;
  leaders->registers.count = 0;
  // In place: no more are put back than have been taken.
  for (uint32_t i = 0; i < count; i++) {
    Id reg = (Id)leaders->registers.items[i];
    if (sweep->held[reg].queued_in_step != sweep->step)
      consider(sweep, leaders, by_part, reg);
  }
  for (uint32_t i = 0; i < sweep->queue.count; i++)
    consider(sweep, leaders, by_part, (Id)sweep->queue.items[i]);
  return leaders->distance >= before ||
         (leaders->distance > leaders->greatest_fixed &&
          saturating_add(leaders->distance, sweep->id - leaders->id) >= before);
}

static const Entry *furthest(const Sweep *sweep, Leaders *leaders, bool by_part) {
  if (!follow_leaders(sweep, leaders, by_part)) {
    leaders->distance = leaders->greatest_fixed = INT64_MIN;
    leaders->registers.count = 0;
    for (uint32_t i = 0; i < sweep->listed.count; i++)
      consider(sweep, leaders, by_part, sweep->listed.items[i]);
  }
  leaders->step = sweep->step;
  leaders->id = sweep->id;

  sort_keys(leaders->registers.items, leaders->registers.count);
  const Entry *held = NULL;
  for (uint32_t i = 0; i < leaders->registers.count; i++) {
    uint32_t count;
    const Entry *entries = entries_of(&sweep->held[(Id)leaders->registers.items[i]], by_part, &count);
    for (uint32_t k = 0; k < count; k++)
      if (entry_distance(sweep, &entries[k]) == leaders->distance &&
          (!held || wins_tie(sweep->graph.function, held, &entries[k])))
        held = &entries[k];
  }
  return held;
}

const Entry *furthest_register(FurthestFinder *finder) {
  return furthest(finder->sweep, &finder->of_registers, false);
}

const Entry *furthest_part(FurthestFinder *finder) {
  return furthest(finder->sweep, &finder->of_parts, true);
}
