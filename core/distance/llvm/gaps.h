// Gaps: the least cost of the blocks strictly between two blocks. In a plain gap a block costs its
// size; in a weighted one, 128 times more for each loop that holds it and not the target.
#ifndef NEXTUSE_DISTANCE_LLVM_GAPS_H
#define NEXTUSE_DISTANCE_LLVM_GAPS_H

#include "distance/llvm/forward.h"
#include "distance/llvm/reach.h"

typedef enum { GAP_WEIGHTED, GAP_PLAIN } GapKind;

typedef struct GapSearch GapSearch;

typedef struct {
  Arena *arena;
  const LlvmGraph *graph;
  Forward forward;
  Reach *reach;
  bool never_overflow;     // No gap, and no sum of a few, comes near LLVM_INF.
  GapSearch **searches[2]; // By kind and target; made on demand.
  int64_t *from_entry; // For each block, the plain cost of the blocks before it on the cheapest way there.
} Gaps;

typedef struct {
  int64_t cost;
  uint32_t plain_cost; // Of the same path.
} Gap;

Gaps gaps_new(Arena *arena, const LlvmGraph *graph);

// What LLVM's rules say before it looks for a path. It may ask `reaches_forward`, so the order of
// calls matters. Nothing else here has such an effect.
typedef enum { GAP_IS_ZERO, GAP_IS_INFINITE, GAP_HAS_PATH } GapRule;
GapRule gap_rule(Gaps *gaps, Id from, Id to, GapKind kind);

// These three need a path between two different blocks.
// The cheapest way to `to` is no dearer than the one by way of `from`.
static inline int64_t gap_lower_bound(const Gaps *gaps, Id from, Id to) {
  return gaps->from_entry[to] - gaps->from_entry[from] - gaps->graph->size[from];
}
// Gives false, having searched no further, when the gap is greater than `ceiling`.
bool measure_gap(Gaps *gaps, Id from, Id to, GapKind kind, int64_t ceiling, Gap *gap);
// Adds the blocks strictly between the two.
void append_gap_path(Gaps *gaps, Id from, Id to, GapKind kind, Arena *arena, IdArray *path);

// The rule and the measure together.
int64_t gap_between(Gaps *gaps, Id from, Id to, GapKind kind);
// The first of the blocks with the smallest gap, or `from` itself. NO_ID when all gaps are infinite.
Id nearest_block(Gaps *gaps, Id from, Ids blocks, GapKind kind, int64_t *gap);

#endif
