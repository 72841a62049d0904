// LLVM filters all of a register's uses, and then measures each one that counts. Its questions to
// `reaches_forward` are asked here in that same order, but a gap is measured only if it can matter.
#include "llvm/model/closest.h"

#include "support/progress.h"

static const Closest NO_USE = {.distance = LLVM_INF, .use = NO_ID};

ClosestFinder *closest_finder_new(Arena *arena, const LlvmGraph *graph) {
  ClosestFinder *finder = NEW(arena, ClosestFinder);
  finder->first_crash = NO_ID;
  finder->arena = arena;
  finder->gaps = gaps_new(arena, graph);
  finder->laps = laps_new(&finder->gaps);
  finder->uses = find_uses(arena, graph);
  finder->far_tails = NEW_ARRAY(arena, FarTail, graph->function->registers.count);
  uint32_t most_groups = 0;
  for (Id reg = 0; reg < graph->function->registers.count; reg++)
    most_groups = MAX(most_groups, finder->uses[reg].groups.count);
  finder->counted = NEW_ARRAY(arena, CountedUse, 2 * (size_t)most_groups);
  return finder;
}

static DistanceKind distance_kind(const Trip *trip, Gap gap, int64_t distance) {
  bool wrapped_id = trip->shape == TRIP_WITHIN_BLOCK && trip->before > INT32_MAX;
  // -1 is no overflow: it is a PHI at distance 0, less the 1 that LLVM takes off.
  if (wrapped_id || trip->before == LLVM_INF || gap.cost == LLVM_INF || distance < -1)
    return DISTANCE_OVERFLOWED;
  return trip->shape == TRIP_LEAVING || gap.cost != gap.plain_cost ? DISTANCE_LOOP_WEIGHTED : DISTANCE_PLAIN;
}

// Of equally close uses, LLVM keeps the first in the text.
static void keep_closer(Closest *held, Closest offered) {
  if (offered.distance < held->distance || (offered.distance == held->distance && offered.use < held->use))
    *held = offered;
}

static void offer(ClosestFinder *finder, CountedUse counted, const Trip *trip, Gap gap) {
  int64_t distance = wrapping_add(wrapping_add(trip->before, gap.cost), trip->after);
  Closest offered = {distance, counted.use, distance_kind(trip, gap, distance), is_relative(trip->shape)};
  keep_closer(&finder->main, offered);
  for (uint32_t k = 0; k < 2 && counted.group->slots[k] != NO_SLOT; k++)
    keep_closer(&finder->slots[counted.group->slots[k]], offered);
}

// The greatest gap with which the trip would still be kept somewhere.
static inline int64_t gap_ceiling(const ClosestFinder *finder, const UseGroup *group, const Trip *trip) {
  // A sum that wraps round is the closest of all, however long its parts.
  if (!finder->gaps.never_overflow || trip->before > LLVM_INF / 4)
    return LLVM_INF;
  int64_t held = finder->main.distance;
  for (uint32_t k = 0; k < 2 && group->slots[k] != NO_SLOT; k++)
    held = MAX(held, finder->slots[group->slots[k]].distance);
  return held < 0 ? -1 : held - trip->before;
}

static void measure_and_offer(ClosestFinder *finder, CountedUse counted, const Trip *trip) {
  int64_t ceiling = gap_ceiling(finder, counted.group, trip);
  Gap gap;
  if (gap_lower_bound(&finder->gaps, trip->from, trip->to, trip->gap_kind) <= ceiling &&
      measure_gap(&finder->gaps, trip->from, trip->to, trip->gap_kind, ceiling, &gap))
    offer(finder, counted, trip, gap);
}

static bool is_far(const Loops *loops, Id block, Id nest, FarGoal goal) {
  return goal.block != NO_ID && goal.block != block && (nest == NO_ID || !loop_holds(loops, nest, goal.loop));
}

// A far use of the group is too far to be kept if its milestone is beyond this.
static int64_t furthest_kept(const ClosestFinder *finder, const UseGroup *group, const Trip *other) {
  return saturating_add(gap_ceiling(finder, group, other),
                        finder->gaps.milestones[other->gap_kind][other->from].as_source);
}

// Passes over the far uses from `next` on that cannot be the closest, and gives the first that may be.
// `other` is the trip to a far use, so theirs would start as it does. They are not planned, but
// `reaches_forward` is still asked what planning would ask, since that changes its later answers.
// tests/native/plain_closest.c is the same search without any shortcut, and is held against this.
static uint32_t skip_far_uses(ClosestFinder *finder, Id reg, Id block, Id nest, const Trip *other,
                              uint32_t next, uint32_t count) {
  Gaps *gaps = &finder->gaps;
  const CountedUse *counted = finder->counted;
  Id from = other->from;
  FarTail *known = &finder->far_tails[reg], tail = {counted[next].group, from, LLVM_INF};
  const UseGroup *bounded = tail.first;
  int64_t bound = furthest_kept(finder, bounded, other);
  if (known->first && known->first <= tail.first && known->from == from && known->least_milestone > bound)
    return count;

  const Loops *loops = gaps->graph->loops;
  const Milestone *milestones = gaps->milestones[other->gap_kind];
  ForwardFrom source = forward_from(&gaps->forward, from);
  // Then gap_rule comes down to the one question.
  bool only_forward = gaps->graph->switches.forward_only && other->gap_kind == GAP_WEIGHTED &&
                      is_reachable(&gaps->graph->order, from);
  const UseGroup *tail_end = tail.first;
  for (; next < count; next++) {
    const UseGroup *group = counted[next].group;
    Id to = group->far.block;
    if (!is_far(loops, block, nest, group->far) ||
        !(only_forward ? leads_to(source, to) : gap_rule(gaps, from, to, other->gap_kind) == GAP_HAS_PATH))
      break;
    if (memcmp(bounded->slots, group->slots, sizeof(group->slots)) != 0) {
      bounded = group;
      bound = furthest_kept(finder, group, other);
    }
    if (milestones[to].as_target <= bound)
      break;
    tail.least_milestone = MIN(tail.least_milestone, milestones[to].as_target);
    tail_end += group == tail_end;
  }
  if (bounded == tail.first && tail_end == &LAST(finder->uses[reg].groups) + 1)
    *known = tail;
  return next;
}

static void offer_counted_uses(ClosestFinder *finder, Id instruction, Id reg, uint32_t count) {
  const LlvmGraph *graph = finder->gaps.graph;
  Id block = instruction_block(graph, instruction), loop = graph->loops->of_block[block];
  Id nest = loop == NO_ID ? NO_ID : graph->loop_parts[loop].outermost;
  for (uint32_t next = 0; next < count;) {
    CountedUse counted = finder->counted[next++];
    Trip trip = plan_trip(&finder->laps, instruction, &graph->function->operands.items[counted.use]);
    if (trip.shape == TRIP_CRASHES)
      finder->first_crash = MIN(finder->first_crash, instruction);
    if (trip.gap_rule != GAP_HAS_PATH)
      offer(finder, counted, &trip, (Gap){trip.gap_rule == GAP_IS_ZERO ? 0 : LLVM_INF, 0});
    else if (trip.to > block)
      measure_and_offer(finder, counted, &trip);
    else // What is further up the text is mostly further away, and is best ruled out later.
      PUSH(finder->arena, finder->pending, (PendingTrip){trip, counted});
    if (next < count && trip.shape != TRIP_CRASHES && is_far(graph->loops, block, nest, counted.group->far))
      next = skip_far_uses(finder, reg, block, nest, &trip, next, count);
  }
}

void find_closest(ClosestFinder *finder, Id instruction, Id reg, Lanes live) {
  const Uses *uses = &finder->uses[reg];
  bool partly_live = live != finder->gaps.graph->function->registers.items[reg].lanes;
  finder->main = NO_USE;
  for (uint32_t slot = 0; slot < uses->slot_masks.count; slot++)
    finder->slots[slot] = NO_USE;
  finder->pending.count = 0;
  count_steps(finder->arena, uses->groups.count);
  uint32_t count = filter_uses(&finder->gaps, instruction, uses, partly_live ? live : 0, finder->counted);
  offer_counted_uses(finder, instruction, reg, count);
  for (uint32_t i = 0; i < finder->pending.count; i++)
    measure_and_offer(finder, finder->pending.items[i].counted, &finder->pending.items[i].trip);
}
