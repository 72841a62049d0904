// Which builds cure a kernel, and which are the best.
#ifndef NEXTUSE_ANALYSIS_FIX_RANKING_H
#define NEXTUSE_ANALYSIS_FIX_RANKING_H

#include "analysis/fix/builds.h"

// It spills or cannot launch, or misses the wanted occupancy. VGPRs that wait in AGPRs are no cause: the
// compiler keeps values there by design.
bool needs_cure(const Builds *all);
bool is_cure(const Builds *all, const Build *build);
// Whether any figure is nearer to a cure than in the unchanged build, though others may be further.
bool has_helped(const Builds *all, const Build *build);
uint32_t count_changes(const Builds *all, const Build *build);

// A few cures, the best first. Without one, the builds that come nearest.
IdArray best_candidates(Arena *arena, const Builds *all);
// The builds that helped, those first from which a cure is likeliest. They need not be able to launch.
IdArray best_to_build_on(Arena *arena, const Builds *all);

#endif
