// The variable of the user's program that each instruction's result belongs to.
#ifndef NEXTUSE_ANALYSIS_ORIGINS_VARIABLES_H
#define NEXTUSE_ANALYSIS_ORIGINS_VARIABLES_H

#include "analysis/origins/lines.h"
#include "read/sources/variable.h"

typedef struct {
  Sources *sources;
  const ChargedLines *lines;
  Text *debug_names; // For each instruction; NULL when the input has no debug values.
} Variables;

// It moves `origins`. The lines must outlive the result.
Variables find_variables(Arena *arena, const Flow *flow, Origins *origins, const ChargedLines *lines);

// By debug information, or else that which the result's line assigns to, so that a name also covers the
// temporaries of its statement. NO_ID, for a value from outside the function, has none.
Variable variable_of(const Variables *variables, Id instruction);

#endif
