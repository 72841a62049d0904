// Gaps: the least cost of the blocks strictly between two blocks. In a plain gap a block costs its
// size; in a weighted one, 128 times more for each loop that holds it and not the target.
#ifndef NEXTUSE_LLVM_MODEL_GAPS_H
#define NEXTUSE_LLVM_MODEL_GAPS_H

#include "llvm/model/forward.h"
#include "llvm/model/reach.h"

typedef enum { GAP_WEIGHTED, GAP_PLAIN } GapKind;

typedef struct GapSearch GapSearch;

// How far a block is from the function's entry, which gives a bound on any gap with no search. The cheapest
// way from the entry to a block T costs no more than the cheapest way through a block S, followed by the gap
// from S to T. So that gap is at least T's `as_target` less S's `as_source`. The first is measured to the
// start of its block, and the second to the end.
typedef struct {
  int64_t as_target, as_source;
} Milestone;

typedef struct {
  Arena *arena;
  const LlvmGraph *graph;
  Forward forward;
  Reach *reach;
  bool never_overflow; // No gap, and no sum of a few, comes near LLVM_INF.
  // Each of these is by kind and block. Searches are made on demand.
  GapSearch **searches[2];
  Milestone *milestones[2];
  GapSearch **header_searches[2]; // By kind and loop.
} Gaps;

typedef struct {
  int64_t cost;
  uint32_t plain_cost; // Of the same path.
} Gap;

Gaps gaps_new(Arena *arena, const LlvmGraph *graph);

// What LLVM's rules say before it looks for a path. It may ask `reaches_forward`, so the order of
// calls matters. Nothing else here has such an effect.
typedef enum { GAP_IS_ZERO, GAP_IS_INFINITE, GAP_HAS_PATH } GapRule;

bool has_edge(const Function *function, Id from, Id to);

static inline GapRule gap_rule(Gaps *gaps, Id from, Id to, GapKind kind) {
  const LlvmGraph *graph = gaps->graph;
  bool forward_only = graph->switches.forward_only, reachable = is_reachable(&graph->order, from);
  if (from == to)
    return (kind == GAP_PLAIN || !forward_only) && has_edge(graph->function, from, to) ? GAP_IS_ZERO
                                                                                       : GAP_IS_INFINITE;
  if (!forward_only)
    return reachable && reaches(gaps->reach, from, to) ? GAP_HAS_PATH : GAP_IS_INFINITE;
  if (kind == GAP_PLAIN && reachable && has_edge(graph->function, from, to))
    return GAP_IS_ZERO;
  return reaches_forward(&gaps->forward, from, to) && reachable ? GAP_HAS_PATH : GAP_IS_INFINITE;
}

// These three need a path between two different blocks.
static inline int64_t gap_lower_bound(const Gaps *gaps, Id from, Id to, GapKind kind) {
  int64_t plain = gaps->milestones[GAP_PLAIN][to].as_target - gaps->milestones[GAP_PLAIN][from].as_source;
  return MAX(plain, gaps->milestones[kind][to].as_target - gaps->milestones[kind][from].as_source);
}
// Gives false, having searched no further, when the gap is greater than `ceiling`.
bool measure_gap(Gaps *gaps, Id from, Id to, GapKind kind, int64_t ceiling, Gap *gap);
// Adds the blocks strictly between the two.
void append_gap_path(Gaps *gaps, Id from, Id to, GapKind kind, Arena *arena, IdArray *path);

// The rule and the measure together.
int64_t gap_between(Gaps *gaps, Id from, Id to, GapKind kind);
// The same, to a block whose innermost loop this is, or to the header of a loop directly inside it.
int64_t gap_from_header(Gaps *gaps, Id loop, Id to, GapKind kind);
// The first of the blocks with the smallest gap, or `from` itself. NO_ID when all gaps are infinite.
Id nearest_block(Gaps *gaps, Id from, Ids blocks, GapKind kind, int64_t *gap);

#endif
