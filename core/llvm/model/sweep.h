// Goes down the instructions as LLVM's printer does, and holds the entries of the current row. An entry is
// a live register's closest use, with its distance; it is stale once LLVM would work it out afresh.
// LLVM looks at every live register in every row. Here an entry is left alone until the row at
// which it goes stale, so a step costs only what changes.
#ifndef NEXTUSE_LLVM_MODEL_SWEEP_H
#define NEXTUSE_LLVM_MODEL_SWEEP_H

#include "support/heap.h"
#include "llvm/model/closest.h"
#include "llvm/model/tracker.h"

typedef struct {
  int64_t distance; // At `found_at`; see entry_distance.
  Lanes lanes;
  Id use;      // An operand.
  Id found_at; // The instruction.
  Id stale_at; // The first instruction at which it is stale.
  uint32_t found_id;
  DistanceKind kind;
  bool relative;
} Entry;

// A register in the current row.
typedef struct {
  Entry main;
  ARRAY(Entry) slots; // By rising mask.
  Id listed_at;       // Its index in the sweep's `listed`, or NO_ID when it has no entries.
  uint32_t queued_in_step;
} Held;

typedef struct {
  Id instruction; // The current one; NO_ID before the first.
  uint32_t id;
  IdArray listed; // The registers of the row, in no order.
  Held *held;     // For each register.
  uint64_t reused_count, computed_count;
  LlvmGraph graph;
  ClosestFinder *finder;
  Tracker tracker;
  bool revisits; // Set it before the first step if blocks will be swept again.

  Arena *arena;
  // What was found for registers with many uses, in the order of asking. A block that is swept
  // again asks the same, and reads the answers here.
  ARRAY(Closest) journal;
  Id *journal_starts; // For each block; NO_ID before its first sweep.
  uint32_t journal_at;
  Heap alarms; // Registers, by the instruction at which they need another look.
  uint32_t step;
  IdArray looked_at;     // The registers that the latest step updated or took out of the row.
  ARRAY(uint64_t) queue; // The registers that the latest step updated, each below its cell.
} Sweep;

Sweep *sweep_new(Arena *arena, const Flow *flow, LlvmSwitches switches);
// Moves to an instruction that is not inside a bundle. Results depend on what was asked before,
// so the first pass must take every one in order; after that, any order gives the same.
void sweep_to(Sweep *sweep, Id instruction);
// Such a first pass.
void sweep_function(Sweep *sweep);

static inline int64_t entry_distance(const Sweep *sweep, const Entry *entry) {
  return entry->relative ? entry->distance - (sweep->id - entry->found_id) : entry->distance;
}

#endif
