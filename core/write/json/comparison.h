// The history of a function's peaks, and the comparison of two dumps.
#ifndef NEXTUSE_WRITE_JSON_COMPARISON_H
#define NEXTUSE_WRITE_JSON_COMPARISON_H

#include "analysis/compare/difference.h"
#include "write/json/json.h"

// These add the members of the types PassHistory, Comparison and Difference.
void json_history(Json object, Text name, const Stages *stages);
void json_comparison(Json object, const Comparison *comparison);

void json_difference(Json object, const FunctionDifference *difference);
// Adds a LineChange for each line. A side that was stored has no sources.
void json_line_changes(Json list, const LineChanges *changes, Sources *const sources[SIDE_COUNT]);
// Adds `choices`: the dumps that can be put on each side.
void json_choices(Json object, const Pairing *pairing);

#endif
