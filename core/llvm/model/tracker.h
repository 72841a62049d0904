// LLVM's own record of the live registers as it goes down a block. They sit in a hash table, and
// the order of its cells changes results, so the table is modelled cell by cell. The key is a register's
// number in LLVM, which is also its id here.
#ifndef NEXTUSE_LLVM_MODEL_TRACKER_H
#define NEXTUSE_LLVM_MODEL_TRACKER_H

#include "flow/flow.h"
#include "flow/live_cursor.h"

typedef struct {
  Lanes *lanes;      // For each register; none when it is not in the table.
  uint32_t *cell_of; // For each register that is.
  IdArray changed;   // The registers whose lanes may have changed; the caller empties it.
  const Rows *rows;  // With LLVM's liveness.

  Arena *arena;
  const Function *function;
  LiveCursor live;
  IdArray cells, moved;
  ARRAY(uint64_t) by_number;
  uint32_t count;
  Id last_row, next_row, end_row;
} Tracker;

Tracker tracker_new(Arena *arena, const Flow *flow);
// Starts afresh with what is live before the instruction.
void tracker_reset(Tracker *tracker, Id instruction);
// Drops what died in the last row, and adds the defs of the next. LLVM does this once for every
// instruction that it prints, though it steps over debug instructions here; so each of those puts
// the table one more row ahead, until the block's last row.
void tracker_advance(Tracker *tracker);

#endif
