#include "analysis/extents.h"

#include "flow/live_cursor.h"

static void extend(Extent *extent, Id row) {
  extent->last = extent->first == NO_ID ? row : MAX(extent->last, row);
  extent->first = MIN(extent->first, row);
}

Extent *find_extents(Arena *arena, const Flow *flow) {
  const Rows *rows = &flow->rows;
  Extent *extents = NEW_ARRAY(arena, Extent, flow->function->registers.count);
  for (Id reg = 0; reg < flow->function->registers.count; reg++)
    extents[reg] = (Extent){NO_ID, NO_ID};
  for (Id id = 0; id < rows->accesses.count; id++)
    extend(&extents[rows->accesses.items[id].reg], rows->accesses.items[id].row);
  for (Id id = 0; id < rows->edge_reads.count; id++)
    extend(&extents[rows->edge_reads.items[id].reg], rows->edge_reads.items[id].phi_row);

  LiveCursor live = live_cursor(arena, flow->function, rows, &flow->liveness);
  for (Id block = 0; block < flow->function->blocks.count; block++) {
    if (rows->block_starts[block] == rows->block_starts[block + 1])
      continue;
    Id ends[] = {rows->block_starts[block + 1] - 1, rows->block_starts[block]};
    for (size_t end = 0; end < COUNT_OF(ends); end++) {
      live_cursor_seek(&live, ends[end]);
      for (uint32_t i = 0; i < live.count; i++)
        extend(&extents[live.registers[i]], ends[end]);
    }
  }
  return extents;
}
