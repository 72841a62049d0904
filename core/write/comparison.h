// The history of a function's peaks, and the comparison of two dumps, as JSON and as terminal text.
#ifndef NEXTUSE_WRITE_COMPARISON_H
#define NEXTUSE_WRITE_COMPARISON_H

#include "analysis/compare/comparison.h"
#include "write/json/json.h"

// These add the members of the types PassHistory and Comparison.
void json_history(Json object, Text name, const Stages *stages);
void json_comparison(Json object, const Comparison *comparison);

// What `nextuse diff` says about one function.
typedef struct {
  Text name;
  bool on_side[SIDE_COUNT];
  Stages history;               // Empty unless it is about a whole log.
  const Comparison *comparison; // May be NULL.
} FunctionDifference;

void json_difference(Json object, const FunctionDifference *difference);
void put_difference(Buffer *out, const FunctionDifference *difference, bool color);

#endif
