// The spills that the compiler really made, in allocated code of any language. docs/registers.md gives the
// method.
#ifndef NEXTUSE_ANALYSIS_SPILLS_SPILLS_H
#define NEXTUSE_ANALYSIS_SPILLS_SPILLS_H

#include "analysis/origins/lines.h"
#include "analysis/spills/tracing.h"

typedef enum {
  SPILL_TO_MEMORY, // Scratch, or a CPU's stack.
  SPILL_TO_AGPRS,
  SPILL_TO_LANES, // Of a VGPR, from SGPRs.
  SPILL_KIND_COUNT,
} SpillKind;

// On a GPU in 32-bit registers, and elsewhere in accesses. Each instruction counts once, however often
// it runs. Saving and restoring the caller's registers is left out.
typedef struct {
  uint32_t stored, reloaded;
  uint32_t stored_in_loops, reloaded_in_loops;
} SpillTraffic;

static inline bool has_traffic(SpillTraffic traffic) {
  return traffic.stored || traffic.reloaded;
}

static inline void add_traffic(SpillTraffic *sum, SpillTraffic more) {
  sum->stored += more.stored;
  sum->reloaded += more.reloaded;
  sum->stored_in_loops += more.stored_in_loops;
  sum->reloaded_in_loops += more.reloaded_in_loops;
}

// What one instruction stores or reloads of one spilled value.
typedef struct {
  Id row;
  Id value;      // Among the spilled values.
  Id reg;        // The first register; NO_ID when the instruction computes straight from or into the slot.
  Id home;       // The first holder where it waits: a cell or an AGPR.
  uint32_t size; // As SpillTraffic counts.
  uint32_t loop_depth;
  bool reload;
} SpillMove;

// What one instruction made, or one register brought into the function, as far as it is spilled to one
// kind of place.
typedef struct {
  SpillKind kind;
  Bank bank;
  Id made_row;           // Through all copies and slots; NO_ID when it comes from outside.
  Id made_in;            // The place that it was made in, or came in.
  SourceLocation source; // The user's own line for that row; line 0 when there is none.
  uint32_t size;         // In registers.
  SpillTraffic counts;
  Ids moves;
} SpilledValue;

// The spills to memory of the values that one line of the source made.
typedef struct {
  SourceLocation source;
  SpillTraffic counts;
} SpilledLine;

typedef struct {
  const Flow *flow;
  Holders holders;
  const Tracing *tracing; // NULL when there is nothing to follow, and so no spill.
  // So that a value's spills and its registers are charged to one line. NULL without a tracing or any line.
  Origins *origins;
  ChargedLines charged;
  bool *is_saved; // For each register: what it brings is the caller's, and only kept for it.

  ARRAY(SpillMove) moves;     // By rising row.
  ARRAY(SpilledValue) values; // By kind, and then those with the most traffic in loops first.
  ARRAY(SpilledLine) lines;   // Likewise. Values without a location are in none.

  SpillTraffic totals[SPILL_KIND_COUNT];
  SpillTraffic by_bank[BANK_COUNT];         // To memory.
  SpillTraffic *by_depth[SPILL_KIND_COUNT]; // For each loop depth below `depth_count`.
  uint32_t depth_count;
  SpillTraffic *by_block; // To memory.
  Id worst_row; // To memory: the first reload, or else store, in the deepest loop that has any. Or NO_ID.
  uint32_t spill_bytes;   // Of memory.
  uint32_t private_bytes; // NO_ID when the text does not list its objects, as assembly does not.
} RealSpills;

// Code that is not allocated has none, and costs next to nothing.
const RealSpills *find_real_spills(Arena *arena, const Flow *flow);

// The line that a value made at this row is charged to. It has line 0 when there is none, and for NO_ID.
SourceLocation made_source(const RealSpills *spills, Id made_row);
// Whether the value is the caller's, and no spill.
bool is_callers_value(const RealSpills *spills, Id value);

#endif
