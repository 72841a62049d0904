// The registers that are live at one point, moved from row to row.
#ifndef NEXTUSE_FLOW_LIVE_CURSOR_H
#define NEXTUSE_FLOW_LIVE_CURSOR_H

#include "flow/liveness.h"

typedef struct {
  Id *registers; // In no order.
  uint32_t count;
  Lanes *lanes;                // For every register; none for one that is not live.
  uint32_t halves[BANK_COUNT]; // Each bank's pressure, in halves of a register.
  Id block, row;               // It stands just before this row, or at the block's end if the row is past it.

  const Arena *arena;
  const Function *function;
  const Rows *rows;
  const Liveness *liveness;
  uint32_t *index_of;
} LiveCursor;

LiveCursor live_cursor(Arena *arena, const Function *function, const Rows *rows, const Liveness *liveness);
// Moves to just before the row. Within a block it costs only the rows passed.
void live_cursor_seek(LiveCursor *cursor, Id row);
// This also serves a block without rows.
void live_cursor_to_end(LiveCursor *cursor, Id block);

#endif
