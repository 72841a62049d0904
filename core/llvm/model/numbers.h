// LLVM's arithmetic on distances: signed 64-bit integers whose sums wrap round.
#ifndef NEXTUSE_LLVM_MODEL_NUMBERS_H
#define NEXTUSE_LLVM_MODEL_NUMBERS_H

#include <stdint.h>

// It takes part in sums like any number, so LLVM_INF + 3 is a large negative distance.
#define LLVM_INF INT64_MAX

enum { LOOP_WEIGHT_BITS = 7, OVERFLOWING_DEPTH = 9 };

static inline int64_t wrapping_add(int64_t a, int64_t b) {
  return (int64_t)((uint64_t)a + (uint64_t)b);
}

// `b` is not negative.
static inline int64_t saturating_add(int64_t a, int64_t b) {
  return a > LLVM_INF - b ? LLVM_INF : a + b;
}

// Each loop is taken to run 128 times.
static inline int64_t weigh(int64_t cost, uint32_t depth) {
  if (depth == 0)
    return cost;
  if (depth >= OVERFLOWING_DEPTH || cost < 0 || cost > LLVM_INF >> LOOP_WEIGHT_BITS * depth)
    return LLVM_INF;
  return cost << LOOP_WEIGHT_BITS * depth;
}

#endif
