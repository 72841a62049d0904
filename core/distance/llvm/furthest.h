// The furthest register of a row, and the furthest part of one, as LLVM picks them.
#ifndef NEXTUSE_DISTANCE_LLVM_FURTHEST_H
#define NEXTUSE_DISTANCE_LLVM_FURTHEST_H

#include "distance/llvm/sweep.h"

// `(FurthestFinder){.sweep = sweep}` is ready for use.
typedef struct {
  const Sweep *sweep;
  ARRAY(uint64_t) ties;
} FurthestFinder;

// These give NULL for an empty row.
const Entry *furthest_register(FurthestFinder *finder);
const Entry *furthest_part(FurthestFinder *finder);

#endif
