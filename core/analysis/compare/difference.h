// What there is to say about how one function changed. The command line and the page both show this.
#ifndef NEXTUSE_ANALYSIS_COMPARE_DIFFERENCE_H
#define NEXTUSE_ANALYSIS_COMPARE_DIFFERENCE_H

#include "analysis/compare/comparison.h"
#include "analysis/compare/pairing.h"

typedef struct {
  Pairing pairing;
  Stages history;               // Empty unless it is about a whole log.
  const Verdict *ends;          // Of the history's first and last dump, or NULL.
  const Comparison *comparison; // May be NULL.
  Stages spilling; // The dumps among which the spills were made; empty when there is nothing to tell.
} FunctionDifference;

static inline bool is_on_one_side(const Pairing *pairing) {
  return !pairing->dumps[BEFORE].count || !pairing->dumps[AFTER].count;
}

// Gives NULL after diagnosing why the two dumps cannot be compared.
Comparison *compare_dumps(Arena *arena, const Log logs[SIDE_COUNT], const Id indexes[SIDE_COUNT],
                          Diagnostics *diagnostics);

// For one log with no choice, it is the history and its biggest jump.
FunctionDifference find_difference(Arena *arena, const Log logs[SIDE_COUNT], Pairing pairing,
                                   const DumpChoice *choice, Diagnostics *diagnostics);

#endif
