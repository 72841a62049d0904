// A function with its spill slots turned into registers, so that liveness and next uses cover them too.
// A holder is a register of that function: one of the original's, or a cell, which is the part of a
// slot that holds one register.
#ifndef NEXTUSE_ANALYSIS_SPILLS_HOLDERS_H
#define NEXTUSE_ANALYSIS_SPILLS_HOLDERS_H

#include "flow/flow.h"

// One cell that a spill instruction writes or reads.
typedef struct {
  Id instruction;
  Id operand;    // The cell's, in the function of `Holders`.
  Id reg;        // What it is stored from or loaded into; NO_ID when the instruction computes with it.
  uint32_t size; // What it adds to the count of stores or reloads.
  bool in_lanes;
  bool doubtful; // It looks like a spill's, and nothing shows that it is one.
} CellAccess;

typedef struct {
  // It has the original's blocks, instructions, rows and registers, under the same ids. A plain spill
  // or reload is a copy in it. It is the original's own flow when there is no cell.
  const Flow *flow;
  Id first_cell;
  Id *slot_of_cell;           // From `first_cell` on.
  ARRAY(CellAccess) accesses; // In the order of the text.
  bool inferred; // The text does not mark all its spills to memory, so some were told by how they are used.
  // The cause of some scratch traffic cannot be told. It is among the accesses only when there is other
  // evidence that the function spills.
  bool unsure;
  // There are too many cells and blocks to follow values from block to block. The counts of stores and
  // reloads hold, but register pressure leaves out the values that wait meanwhile.
  bool within_blocks;
  uint32_t spill_bytes;
} Holders;

// Doubtful accesses are taken only to learn whether they do more than save a caller's registers.
Holders find_holders(Arena *arena, const Flow *flow, bool with_doubtful);

static inline bool is_cell(const Holders *holders, Id holder) {
  return holder >= holders->first_cell;
}

// On a GPU, whether the bank's registers spill to scratch: VGPRs and AGPRs.
static inline bool is_vector_bank(const Machine *machine, Bank bank) {
  return has_waves(machine) && bank != BANK_REG && !machine->banks[bank].cheap_spills;
}

// The bank that a value is counted in while it waits in a slot: for any vector bank, the VGPRs.
static inline Bank waiting_bank(const Machine *machine, Bank bank) {
  return is_vector_bank(machine, bank) ? banks_by_importance(machine).items[0] : bank;
}

// Walks the pairs of operands that an instruction moves a value between.
//   for (Moved moved = moved_by(function, instruction); next_moved(&moved);)
typedef struct {
  const Operand *from, *to;
  const Operand *first, *end;
} Moved;

Moved moved_by(const Function *function, const Instruction *instruction);
bool next_moved(Moved *moved);

#endif
