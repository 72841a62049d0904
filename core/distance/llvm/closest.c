// LLVM filters all of a register's uses, and then measures each one that counts. Its questions to
// `reaches_forward` are asked here in that same order, but a gap is measured only if it can matter.
#include "distance/llvm/closest.h"

static const Closest NO_USE = {.distance = LLVM_INF, .use = NO_ID};

ClosestFinder *closest_finder_new(Arena *arena, const LlvmGraph *graph) {
  ClosestFinder *finder = NEW(arena, ClosestFinder);
  finder->first_crash = NO_ID;
  finder->arena = arena;
  finder->gaps = gaps_new(arena, graph);
  finder->laps = laps_new(&finder->gaps);
  finder->uses = find_uses(arena, graph->function);
  return finder;
}

static bool counts_when_precise(Gaps *gaps, Id instruction, Id def, const Operand *use) {
  const LlvmGraph *graph = gaps->graph;
  Id block = instruction_block(graph, instruction), use_block = instruction_block(graph, use->instruction);
  Id def_block = instruction_block(graph, def), loop = graph->loops->of_block[block];
  if (use_block != block && !reaches(gaps->reach, block, use_block))
    return false;
  if (use->incoming != NO_ID && use->incoming != block && !reaches(gaps->reach, block, use->incoming))
    return false;
  if (use_block == block)
    return (use->incoming != NO_ID && def_block == block) || instruction <= use->instruction ||
           !loop_holds_block(graph->loops, loop, def_block);
  if (def_block == block)
    return def <= instruction;
  if (loop == NO_ID || !loop_holds_block(graph->loops, child_loop(graph->loops, NO_ID, loop), def_block))
    return true;
  return !reaches(gaps->reach, block, def_block) || !reaches_forward(&gaps->forward, use_block, block);
}

static void count_if_precise(ClosestFinder *finder, Id instruction, Id def, const UseGroup *group, Id use) {
  if (counts_when_precise(&finder->gaps, instruction, def,
                          &finder->gaps.graph->function->operands.items[use]))
    PUSH(finder->arena, finder->counted, (CountedUse){group, use});
}

// In the instruction's own block, the first use before it and the first from it on can be closest.
static void filter_own_block(ClosestFinder *finder, Id instruction, Id def, const UseGroup *group) {
  const LlvmGraph *graph = finder->gaps.graph;
  Ids operands = {group->operands.items, group->operands.count};
  uint32_t next = ids_lower_bound(operands, graph->function->instructions.items[instruction].first_operand);
  if (graph->switches.precise && next > 0)
    count_if_precise(finder, instruction, def, group, operands.items[0]);
  if (next == operands.count)
    return;
  if (graph->switches.precise)
    count_if_precise(finder, instruction, def, group, operands.items[next]);
  else
    PUSH(finder->arena, finder->counted, (CountedUse){group, operands.items[next]});
}

static void filter_uses(ClosestFinder *finder, Id instruction, Id reg, Lanes live) {
  const LlvmGraph *graph = finder->gaps.graph;
  const Uses *uses = &finder->uses[reg];
  Id block = instruction_block(graph, instruction);
  bool partly_live = live != graph->function->registers.items[reg].lanes;
  finder->counted.count = 0;
  for (uint32_t i = 0; i < uses->groups.count; i++) {
    const UseGroup *group = &uses->groups.items[i];
    if (partly_live && (!group->has_subregister || (group->lanes & ~live)))
      continue;
    if (group->block == block)
      filter_own_block(finder, instruction, uses->def, group);
    else if (graph->switches.precise)
      count_if_precise(finder, instruction, uses->def, group, group->operands.items[0]);
    else if (reaches_forward(&finder->gaps.forward, block, group->block))
      PUSH(finder->arena, finder->counted, (CountedUse){group, group->operands.items[0]});
  }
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
static int64_t gap_ceiling(const ClosestFinder *finder, const UseGroup *group, const Trip *trip) {
  // A sum that wraps round is the closest of all, however long its parts.
  if (!finder->gaps.never_overflow || trip->before > LLVM_INF / 4)
    return LLVM_INF;
  int64_t held = finder->main.distance;
  for (uint32_t k = 0; k < 2 && group->slots[k] != NO_SLOT; k++)
    held = MAX(held, finder->slots[group->slots[k]].distance);
  return held < 0 ? -1 : held - trip->before - MAX(trip->after, 0);
}

static void measure_and_offer(ClosestFinder *finder, CountedUse counted, const Trip *trip) {
  int64_t ceiling = gap_ceiling(finder, counted.group, trip);
  Gap gap;
  if (gap_lower_bound(&finder->gaps, trip->from, trip->to) <= ceiling &&
      measure_gap(&finder->gaps, trip->from, trip->to, trip->gap_kind, ceiling, &gap))
    offer(finder, counted, trip, gap);
}

void find_closest(ClosestFinder *finder, Id instruction, Id reg, Lanes live) {
  const LlvmGraph *graph = finder->gaps.graph;
  Id block = instruction_block(graph, instruction);
  filter_uses(finder, instruction, reg, live);

  finder->main = NO_USE;
  for (uint32_t slot = 0; slot < finder->uses[reg].slot_masks.count; slot++)
    finder->slots[slot] = NO_USE;
  finder->pending.count = 0;
  for (uint32_t i = 0; i < finder->counted.count; i++) {
    CountedUse counted = finder->counted.items[i];
    Trip trip = plan_trip(&finder->laps, instruction, &graph->function->operands.items[counted.use]);
    if (trip.shape == TRIP_CRASHES)
      finder->first_crash = MIN(finder->first_crash, instruction);
    if (trip.gap_rule != GAP_HAS_PATH)
      offer(finder, counted, &trip, (Gap){trip.gap_rule == GAP_IS_ZERO ? 0 : LLVM_INF, 0});
    else if (trip.to > block)
      measure_and_offer(finder, counted, &trip);
    else // What is further up the text is mostly further away, and is best ruled out later.
      PUSH(finder->arena, finder->pending, (PendingTrip){trip, counted});
  }
  for (uint32_t i = 0; i < finder->pending.count; i++)
    measure_and_offer(finder, finder->pending.items[i].counted, &finder->pending.items[i].trip);
}
