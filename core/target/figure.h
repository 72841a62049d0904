// A number together with how well it is known. All zeros is "unknown", so a figure that nobody set can
// never pass for one that was read.
#ifndef NEXTUSE_TARGET_FIGURE_H
#define NEXTUSE_TARGET_FIGURE_H

#include "support/array.h"

// From the weakest.
typedef enum {
  BASIS_UNKNOWN,
  BASIS_ASSUMED, // A default, an inference or an estimate.
  BASIS_BOUND,   // The truth is this or worse: more spills or bytes, or fewer waves.
  BASIS_READ,    // From the input, or told by the user.
} Basis;

typedef struct {
  uint32_t value;
  Basis basis;
} Figure;

// NO_ID gives an unknown figure.
static inline Figure figure_of(uint32_t value, Basis basis) {
  return value == NO_ID || basis == BASIS_UNKNOWN ? (Figure){0} : (Figure){value, basis};
}

static inline Figure read_figure_of(uint32_t value) {
  return figure_of(value, BASIS_READ);
}

static inline bool is_known(Figure figure) {
  return figure.basis != BASIS_UNKNOWN;
}

static inline bool is_read(Figure figure) {
  return figure.basis == BASIS_READ;
}

static inline uint32_t value_or(Figure figure, uint32_t otherwise) {
  return is_known(figure) ? figure.value : otherwise;
}

// The same figure, known no better than this.
static inline Figure at_best(Figure figure, Basis basis) {
  return (Figure){figure.value, MIN(figure.basis, basis)};
}

#endif
