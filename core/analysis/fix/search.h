// What to compile next. The search goes in rounds, whose builds can be made at once: the single steps that
// the verdict advises, then the other single steps, and then further steps from the builds that came nearest.
// A round follows from the builds so far alone, so the result does not depend on the number of cores.
#ifndef NEXTUSE_ANALYSIS_FIX_SEARCH_H
#define NEXTUSE_ANALYSIS_FIX_SEARCH_H

#include "analysis/fix/builds.h"

// For each build, the value of each tunable.
typedef ARRAY(Words) Round;

// Empty when the search is over.
Round next_round(Arena *arena, const Builds *all);

#endif
