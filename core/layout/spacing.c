#include "layout/spacing.h"

void keep_apart(Spacing *spacing, Id before, Id after, uint32_t gap) {
  PUSH(spacing->arena, spacing->before, before);
  PUSH(spacing->arena, spacing->after, after);
  PUSH(spacing->arena, spacing->gaps, gap);
}

int64_t *solve_spacing(const Spacing *spacing, uint32_t item_count, const bool *leans_on) {
  Arena *arena = spacing->arena;
  const Id *after = spacing->after.items;
  const uint32_t *gaps = spacing->gaps.items;
  Groups rules_by_item = group_by(arena, spacing->before.items, spacing->before.count, item_count);
  int64_t *positions = NEW_ARRAY(arena, int64_t, item_count);
  uint32_t *waiting = NEW_ARRAY(arena, uint32_t, item_count), ready_count = 0;
  Id *ready = new_ids(arena, item_count);
  for (Id rule = 0; rule < spacing->after.count; rule++)
    waiting[after[rule]]++;
  for (Id item = 0; item < item_count; item++)
    if (!waiting[item])
      ready[ready_count++] = item;

  for (uint32_t done = 0; done < ready_count; done++) {
    Ids rules = group_members(rules_by_item, ready[done]);
    for (uint32_t i = 0; i < rules.count; i++) {
      Id next = after[rules.items[i]];
      positions[next] = MAX(positions[next], positions[ready[done]] + gaps[rules.items[i]]);
      if (--waiting[next] == 0)
        ready[ready_count++] = next;
    }
  }

  while (leans_on && ready_count > 0) {
    Id item = ready[--ready_count];
    Ids rules = group_members(rules_by_item, item);
    for (uint32_t i = 0; leans_on[item] && i < rules.count; i++) {
      int64_t furthest = positions[after[rules.items[i]]] - gaps[rules.items[i]];
      positions[item] = i ? MIN(positions[item], furthest) : furthest;
    }
  }
  return positions;
}
