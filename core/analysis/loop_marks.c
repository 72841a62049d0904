#include "analysis/loop_marks.h"

void mark_loop(Arena *arena, LoopMarks *marks, Id reg, Id loop) {
  if (loop != NO_ID)
    PUSH(arena, *marks, (uint64_t)reg << 32 | loop);
}

bool loop_has_mark(const Loops *loops, const LoopMarks *marks, Id reg, Id loop) {
  uint64_t base = (uint64_t)reg << 32;
  uint32_t low = 0;
  for (uint32_t high = marks->count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (marks->items[middle] < base + loop)
      low = middle + 1;
    else
      high = middle;
  }
  return low < marks->count && marks->items[low] < base + loops->list.items[loop].end;
}

Id edge_read_loop(const Loops *loops, const Rows *rows, const EdgeRead *read) {
  return common_loop(loops, loops->of_block[read->from],
                     loops->of_block[rows->list.items[read->phi_row].block]);
}
