// What takes the registers at a row, in a kernel writer's terms. docs/registers.md gives the rules.
#ifndef NEXTUSE_ANALYSIS_FILL_FILL_H
#define NEXTUSE_ANALYSIS_FILL_FILL_H

#include "analysis/loop_marks.h"
#include "analysis/origins/variables.h"
#include "analysis/spills/full_pressure.h"
#include "analysis/values.h"

// "The loop" is the innermost one that holds the row.
typedef enum {
  FILL_CARRIED,   // Loop-carried: updated by a loop and kept for its next iteration.
  FILL_INVARIANT, // Loop-invariant: defined before the loop, and used in it.
  FILL_PASSING,   // Live-through: defined before the loop, and not used until after it.
  FILL_LOADED,    // Loaded, and waiting for its first use.
  FILL_SHORT,     // Defined and used up within one iteration.
  FILL_STRAIGHT,  // Any other value at a row outside all loops.
  FILL_KIND_COUNT,
} FillKind;

// What is worked out once for a function.
typedef struct {
  const FullPressure *full;
  const Flow *flow; // With spill slots as registers.
  Origins *origins;
  ChargedLines lines;
  LoopMarks read_in_loop;
  Variables variables;
} Charges;

Charges *find_charges(Arena *arena, const FullPressure *full);

// The instruction that defines a value at this row; NO_ID for NO_ID.
static inline Id row_maker(const Charges *charges, Id row) {
  return row == NO_ID ? NO_ID : charges->flow->rows.list.items[row].instruction;
}

// A GPU's vector bank stands for VGPRs and AGPRs together, as the verdict counts them.
// This gives those that the function uses, with a bit for each.
unsigned counted_banks(const FullPressure *full, Bank bank);

typedef struct {
  Value value; // Its register is one of the flow with spill slots, and its def is where it was really made.
  Bank bank;
  bool spilled; // It waits in a slot.
  FillKind kind;
  Id line;           // Among the charged lines, or NO_ID.
  bool borrows_line; // What made it has no location.
  Id maker;          // An instruction, or NO_ID.
  Id variable;       // The key for BY_VARIABLE, which only find_variable_costs sets.
} Filler;

typedef ARRAY(Filler) Fillers;

// They add up to full_pressure_at. NO_ID, for a peak of 0, has none.
Fillers find_fillers(Arena *arena, Charges *charges, Id row, Bank bank);
// Only the registers, of every bank, so that each bank adds up to its need. They have no kind.
Fillers find_register_fillers(Arena *arena, Charges *charges, Id row);

typedef enum { BY_KIND, BY_LINE, BY_VARIABLE } Grouping;

typedef struct {
  Id key;                // A FillKind, or a line or a variable, which may be NO_ID.
  SourceLocation source; // By line only.
  Fillers fillers;       // In the order given.
  uint32_t size, spilled;
  uint32_t of_bank[BANK_COUNT];
} FillGroup;

typedef ARRAY(FillGroup) FillGroups;

// The largest first, and the one without a line last. Two 16-bit values share a register, and the sizes are
// rounded so that they still add up. With a bank, they are ranked by their size in that.
FillGroups group_fillers(Arena *arena, const Charges *charges, Fillers fillers, Grouping grouping,
                         Bank ranked_by);

// The kind of most of the group.
FillKind main_kind(const FillGroup *group);

// A row's register pressure, grouped both ways, with the widest values first.
typedef struct {
  const Charges *charges;
  Id row;
  unsigned banks;
  uint32_t total, spilled;
  uint32_t borrowing; // How many values go to a line that is not their own.
  Fillers fillers;
  FillGroups groups[2]; // By kind and by line.
} Fill;

Fill find_fill(Arena *arena, Charges *charges, Id row, Bank bank);

static inline bool has_source_lines(FillGroups by_line) {
  return by_line.count && by_line.items[0].key != NO_ID;
}

#endif
