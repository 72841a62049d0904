// The uses of each virtual register, and the slots that LLVM files them under.
#ifndef NEXTUSE_LLVM_MODEL_USES_H
#define NEXTUSE_LLVM_MODEL_USES_H

#include "llvm/model/trip.h"

enum { NO_SLOT = UINT16_MAX };

// Uses in one block that read the same lanes. From another block only the first can be the
// closest, and the others raise no new questions. A PHI's operand that
// precise use modelling moves is a group by itself.
typedef struct {
  Lanes lanes;
  IdArray operands;
  Id first; // Of the operands, at hand for the innermost loop.
  Id block;
  Id incoming; // For such an operand, else NO_ID.
  FarGoal far;
  uint16_t slots[2]; // Indexes of slot masks, or NO_SLOT.
  bool has_subregister;
} UseGroup;

typedef struct {
  ARRAY(UseGroup) groups;  // By their first use.
  IdArray latest_rank;     // For each group, the latest rank in reverse post-order of it or one before it.
  ARRAY(Lanes) slot_masks; // Rising.
  Id def;                  // Its instruction, or NO_ID.
} Uses;

// An item for each register.
Uses *find_uses(Arena *arena, const LlvmGraph *graph);

#endif
