// The history of a function's peaks, and the comparison of two dumps.
#ifndef NEXTUSE_WRITE_JSON_COMPARISON_H
#define NEXTUSE_WRITE_JSON_COMPARISON_H

#include "analysis/compare/comparison.h"
#include "write/json/json.h"

// These add the members of the types PassHistory and Comparison.
void json_history(Json object, Text name, const Stages *stages);
void json_comparison(Json object, const Comparison *comparison);

void json_difference(Json object, const FunctionDifference *difference);

#endif
