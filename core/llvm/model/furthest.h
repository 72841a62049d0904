// The furthest register of a row, and the furthest part of one, as LLVM picks them.
#ifndef NEXTUSE_LLVM_MODEL_FURTHEST_H
#define NEXTUSE_LLVM_MODEL_FURTHEST_H

#include "llvm/model/sweep.h"

// The registers at the greatest distance, kept from one row to the next.
typedef struct {
  ARRAY(uint64_t) registers; // Each below its cell in LLVM's table.
  int64_t distance;
  int64_t greatest_fixed; // No entry that is not relative is further than this.
  uint32_t step, id;      // Of the sweep, when they were found.
} Leaders;

// `(FurthestFinder){.sweep = sweep}` is ready for use.
typedef struct {
  const Sweep *sweep;
  Leaders of_registers, of_parts;
} FurthestFinder;

// These give NULL for an empty row.
const Entry *furthest_register(FurthestFinder *finder);
const Entry *furthest_part(FurthestFinder *finder);

#endif
