// Each target has a backward Dijkstra search that runs only as far as questions need, and resumes.
// A loop's header is asked about all its blocks, so it has one search forwards in place of theirs.
#include "llvm/model/gaps.h"

#include "support/heap.h"
#include "support/map.h"

typedef struct {
  Gap gap;
  Id block;
  Id next; // The step that follows it towards the origin, or NO_ID for the origin itself.
} Step;

struct GapSearch {
  bool forwards;
  ARRAY(Step) steps;
  NumberMap step_of_block;
  Heap frontier; // Steps whose neighbours are yet to be seen, by the gap that those would have.
};

// Inside the loops around a target, blocks weigh less than they do here. So for a weighted gap
// the milestone of a target stands at the header of its outermost loop.
static Milestone *place_milestones(Arena *arena, const LlvmGraph *graph, GapKind kind) {
  const Loops *loops = graph->loops;
  Milestone *milestones = NEW_ARRAY(arena, Milestone, graph->function->blocks.count);
  Arena *scratch = arena_new(arena);
  bool *done = NEW_ARRAY(scratch, bool, graph->function->blocks.count);
  Heap frontier = {0};
  done[0] = true;
  heap_push(scratch, &frontier, 0, 0);
  while (frontier.count) {
    HeapItem passed = heap_pop(&frontier);
    Ids successors = graph->function->blocks.items[passed.id].successors;
    milestones[passed.id].as_source = (int64_t)passed.cost;
    for (uint32_t i = 0; i < successors.count; i++) {
      Id block = successors.items[i], loop = kind == GAP_WEIGHTED ? loops->of_block[block] : NO_ID;
      if (done[block])
        continue;
      done[block] = true;
      bool within_nest =
          loop != NO_ID && (loops->list.items[loop].header != block || loop_depth(loops, loop) > 1);
      milestones[block].as_target = within_nest ? milestones[passed.id].as_target : (int64_t)passed.cost;
      int64_t cost = weigh(graph->size[block], loop_depth(loops, loop));
      heap_push(scratch, &frontier, (uint64_t)saturating_add((int64_t)passed.cost, cost), block);
    }
  }
  arena_free(scratch);
  return milestones;
}

Gaps gaps_new(Arena *arena, const LlvmGraph *graph) {
  uint32_t block_count = graph->function->blocks.count;
  int64_t total = 0;
  for (Id block = 0; block < block_count; block++)
    total = saturating_add(total, weigh(graph->size[block], block_loop_depth(graph->loops, block)));
  Gaps gaps = {.arena = arena,
               .graph = graph,
               .forward = forward_new(arena, graph),
               .reach = reach_new(arena, graph),
               .never_overflow = total < LLVM_INF / 4};
  for (GapKind kind = GAP_WEIGHTED; kind <= GAP_PLAIN; kind++) {
    gaps.searches[kind] = NEW_ARRAY(arena, GapSearch *, block_count);
    gaps.header_searches[kind] = NEW_ARRAY(arena, GapSearch *, graph->loops->list.count);
    gaps.milestones[kind] = place_milestones(arena, graph, kind);
  }
  return gaps;
}

bool has_edge(const Function *function, Id from, Id to) {
  Ids successors = function->blocks.items[from].successors,
      predecessors = function->blocks.items[to].predecessors;
  for (uint32_t i = 0; i < MIN(successors.count, predecessors.count); i++)
    if (successors.items[i] == to || predecessors.items[i] == from)
      return true;
  return false;
}

static int64_t block_cost(const LlvmGraph *graph, Id block, Id target, GapKind kind) {
  const Loops *loops = graph->loops;
  uint32_t depth = 0;
  if (kind == GAP_WEIGHTED)
    for (Id loop = loops->of_block[block];
         depth < OVERFLOWING_DEPTH && !loop_holds_block(loops, loop, target);
         loop = loops->list.items[loop].parent)
      depth++;
  return weigh(graph->size[block], depth);
}

static GapSearch *start_search(Arena *arena, Id origin, bool forwards) {
  GapSearch *search = NEW(arena, GapSearch);
  *search = (GapSearch){.forwards = forwards, .step_of_block = {.arena = arena}};
  PUSH(arena, search->steps, (Step){{0, 0}, origin, NO_ID});
  number_map_set(&search->step_of_block, origin, 0);
  heap_push(arena, &search->frontier, 0, 0);
  return search;
}

static GapSearch *search_for(Gaps *gaps, Id target, GapKind kind) {
  if (!gaps->searches[kind][target])
    gaps->searches[kind][target] = start_search(gaps->arena, target, false);
  return gaps->searches[kind][target];
}

// All neighbours of a block get the same gap through it, so the first gap that one gets is final.
static void widen(Gaps *gaps, GapSearch *search, GapKind kind) {
  const LlvmGraph *graph = gaps->graph;
  HeapItem passed = heap_pop(&search->frontier);
  Step step = search->steps.items[passed.id];
  Gap gap = {(int64_t)passed.cost, step.next == NO_ID ? 0 : step.gap.plain_cost + graph->size[step.block]};
  const Block *passed_block = &graph->function->blocks.items[step.block];
  Ids neighbours = search->forwards ? passed_block->successors : passed_block->predecessors;
  for (uint32_t i = 0; i < neighbours.count; i++) {
    Id block = neighbours.items[i], added = search->steps.count;
    if (number_map_get(&search->step_of_block, block) != NO_ID)
      continue;
    number_map_set(&search->step_of_block, block, added);
    PUSH(gaps->arena, search->steps, (Step){gap, block, passed.id});
    int64_t cost = block_cost(graph, block, search->steps.items[0].block, kind);
    heap_push(gaps->arena, &search->frontier, (uint64_t)saturating_add(gap.cost, cost), added);
  }
}

static const Step *find_step(Gaps *gaps, GapSearch *search, Id block, GapKind kind, int64_t ceiling) {
  Id step;
  while ((step = number_map_get(&search->step_of_block, block)) == NO_ID) {
    if (search->frontier.count == 0 || (int64_t)search->frontier.items[0].cost > ceiling)
      return NULL;
    widen(gaps, search, kind);
  }
  return &search->steps.items[step];
}

bool measure_gap(Gaps *gaps, Id from, Id to, GapKind kind, int64_t ceiling, Gap *gap) {
  const Step *step = find_step(gaps, search_for(gaps, to, kind), from, kind, ceiling);
  if (!step || step->gap.cost > ceiling)
    return false;
  *gap = step->gap;
  return true;
}

void append_gap_path(Gaps *gaps, Id from, Id to, GapKind kind, Arena *arena, IdArray *path) {
  GapSearch *search = search_for(gaps, to, kind);
  const Step *step = find_step(gaps, search, from, kind, LLVM_INF);
  for (Id next = step ? step->next : NO_ID; next != NO_ID && next != 0; next = search->steps.items[next].next)
    PUSH(arena, *path, search->steps.items[next].block);
}

static int64_t gap_up_to(Gaps *gaps, Id from, Id to, GapKind kind, int64_t ceiling) {
  GapRule rule = gap_rule(gaps, from, to, kind);
  Gap gap = {rule == GAP_IS_ZERO ? 0 : LLVM_INF, 0};
  if (rule == GAP_HAS_PATH && gap_lower_bound(gaps, from, to, kind) <= ceiling)
    measure_gap(gaps, from, to, kind, ceiling, &gap);
  return gap.cost;
}

int64_t gap_between(Gaps *gaps, Id from, Id to, GapKind kind) {
  return gap_up_to(gaps, from, to, kind, LLVM_INF);
}

// The way to `to` passes no block of a loop that `to` heads, so blocks weigh as they do for the header.
int64_t gap_from_header(Gaps *gaps, Id loop, Id to, GapKind kind) {
  Id header = gaps->graph->loops->list.items[loop].header;
  GapRule rule = gap_rule(gaps, header, to, kind);
  if (rule != GAP_HAS_PATH)
    return rule == GAP_IS_ZERO ? 0 : LLVM_INF;
  if (!gaps->header_searches[kind][loop])
    gaps->header_searches[kind][loop] = start_search(gaps->arena, header, true);
  return find_step(gaps, gaps->header_searches[kind][loop], to, kind, LLVM_INF)->gap.cost;
}

Id nearest_block(Gaps *gaps, Id from, Ids blocks, GapKind kind, int64_t *gap) {
  Id nearest = NO_ID;
  *gap = LLVM_INF;
  for (uint32_t i = 0; i < blocks.count; i++) {
    if (blocks.items[i] == from) {
      *gap = 0;
      return from;
    }
    int64_t candidate = gap_up_to(gaps, from, blocks.items[i], kind, *gap);
    if (candidate < *gap) {
      *gap = candidate;
      nearest = blocks.items[i];
    }
  }
  return nearest;
}
