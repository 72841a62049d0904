// Which uses of a register count at an instruction.
#ifndef NEXTUSE_LLVM_MODEL_FILTER_H
#define NEXTUSE_LLVM_MODEL_FILTER_H

#include "llvm/model/uses.h"

typedef struct {
  const UseGroup *group;
  Id use; // An operand.
} CountedUse;

// Writes those that count and can be closest, at most two for each group, and gives how many.
// `live_part` is none when the whole register is live. The order of calls matters, as for gap_rule.
uint32_t filter_uses(Gaps *gaps, Id instruction, const Uses *uses, Lanes live_part, CountedUse *counted);

#endif
