#include "llvm/model/trip.h"

static const Trip CRASH = {.before = LLVM_INF, .shape = TRIP_CRASHES, .gap_rule = GAP_IS_ZERO};

static Trip over_gap(Gaps *gaps, TripShape shape, int64_t before, Id from, Id goal, GapKind kind) {
  Id to = instruction_block(gaps->graph, goal);
  return (Trip){before, (int32_t)head_length(gaps->graph, goal), from, to, goal,
                shape,  gap_rule(gaps, from, to, kind),          kind};
}

static Trip direct(Gaps *gaps, Id instruction, Id goal, GapKind kind) {
  const LlvmGraph *graph = gaps->graph;
  Id block = instruction_block(graph, instruction);
  if (block != instruction_block(graph, goal))
    return over_gap(gaps, TRIP_DIRECT, tail_length(graph, instruction), block, goal, kind);
  // The ids are unsigned, so an earlier use is about four billion away.
  uint32_t difference = graph->id[goal] - graph->id[instruction];
  return (Trip){difference, 0, block, block, goal, TRIP_WITHIN_BLOCK, GAP_IS_ZERO, kind};
}

static Id nearest_latch(Gaps *gaps, Id block, Id loop, int64_t *gap) {
  const LlvmGraph *graph = gaps->graph;
  Ids predecessors = graph->function->blocks.items[graph->loops->list.items[loop].header].predecessors;
  Id nearest = NO_ID;
  *gap = LLVM_INF;
  for (uint32_t i = 0; i < predecessors.count && nearest != block; i++) {
    Id latch = predecessors.items[i];
    if (!loop_holds_block(graph->loops, loop, latch))
      continue;
    int64_t candidate = latch == block ? 0 : gap_between(gaps, block, latch, GAP_PLAIN);
    if (candidate < *gap || latch == block) {
      *gap = candidate;
      nearest = latch;
    }
  }
  return nearest;
}

static Trip around_loop(Gaps *gaps, Id instruction, Id goal) {
  const LlvmGraph *graph = gaps->graph;
  Id block = instruction_block(graph, instruction), loop = graph->loops->of_block[block];
  Id header = graph->loops->list.items[loop].header;
  int64_t cost;
  Id latch = nearest_latch(gaps, block, loop, &cost);
  if (latch == NO_ID)
    return CRASH;
  // The latch counts whole even when it is this block.
  cost += (int64_t)tail_length(graph, instruction) + graph->size[latch];
  if (block != header)
    cost = wrapping_add(cost + graph->size[header], gap_from_header(gaps, loop, block, GAP_PLAIN));
  return (Trip){
      cost, (int32_t)head_length(graph, goal), latch, block, goal, TRIP_AROUND_LOOP, GAP_IS_ZERO, GAP_PLAIN};
}

static Trip after_lap(Gaps *gaps, Lap done, Id goal) {
  return done.exiting == NO_ID ? CRASH
                               : over_gap(gaps, TRIP_LEAVING, done.cost, done.exiting, goal, GAP_WEIGHTED);
}

// To a use in a loop that holds the block's.
static Trip to_enclosing(Laps *laps, Id block, Id goal, Id goal_loop) {
  const Loops *loops = laps->gaps->graph->loops;
  if (!loop_holds_block(loops, goal_loop, block))
    return CRASH;
  Id left = child_loop(loops, goal_loop, loops->of_block[block]);
  return after_lap(laps->gaps, leave(laps, block, left, goal_loop), goal);
}

// To a use in a loop beside the block's, inside the same outermost one.
static Trip to_sibling(Laps *laps, Id block, Id goal, Id goal_loop) {
  const Loops *loops = laps->gaps->graph->loops;
  Id left = enclosing_loop(loops, loops->of_block[block], loop_depth(loops, goal_loop));
  return after_lap(laps->gaps, leave(laps, block, left, NO_ID), goal);
}

// With precise use modelling, a PHI's operand is needed by the end of its incoming block.
static Id moved_from_phi(const LlvmGraph *graph, const Operand *use) {
  return graph->switches.precise && use->incoming != NO_ID ? last_instruction(graph, use->incoming)
                                                           : use->instruction;
}

// With the preheader model, a use in a loop yet to be entered is needed by the end of its preheader.
static Id preheader_on_the_way(const LlvmGraph *graph, Id common, Id goal_loop) {
  Id entered = graph->switches.preheader ? child_loop(graph->loops, common, goal_loop) : NO_ID;
  return entered == NO_ID ? NO_ID : graph->loop_parts[entered].preheader;
}

FarGoal far_goal(const LlvmGraph *graph, const Operand *use) {
  Id goal = moved_from_phi(graph, use);
  if (goal == NO_ID)
    return (FarGoal){NO_ID, NO_ID};
  Id block = instruction_block(graph, goal), loop = graph->loops->of_block[block];
  Id preheader = preheader_on_the_way(graph, NO_ID, loop);
  if (preheader != NO_ID)
    block = last_instruction(graph, preheader) == NO_ID ? NO_ID : preheader;
  return (FarGoal){block, loop};
}

Trip plan_trip(Laps *laps, Id instruction, const Operand *use) {
  Gaps *gaps = laps->gaps;
  const LlvmGraph *graph = gaps->graph;
  const Loops *loops = graph->loops;
  const Instruction *instructions = graph->function->instructions.items;
  LlvmSwitches switches = graph->switches;

  Id goal = moved_from_phi(graph, use);
  if (goal == NO_ID)
    return CRASH;
  Id block = instructions[instruction].block, loop = loops->of_block[block];
  Id goal_loop = loops->of_block[instructions[goal].block], common = common_loop(loops, loop, goal_loop);
  Id preheader = preheader_on_the_way(graph, common, goal_loop);
  if (preheader != NO_ID) {
    goal = last_instruction(graph, preheader);
    goal_loop = common;
  }
  if (goal == NO_ID)
    return CRASH;

  if (common == loop && !switches.preheader)
    return direct(gaps, instruction, goal, GAP_WEIGHTED);
  if (common == loop) {
    if (loop != NO_ID && instructions[goal].block == block && goal < instruction)
      return around_loop(gaps, instruction, goal);
    Trip trip = direct(gaps, instruction, goal, GAP_PLAIN);
    trip.after -= loop == NO_ID && instructions[goal].phi && !switches.count_phis;
    return trip;
  }
  if (common == NO_ID)
    return after_lap(gaps, lap(laps, block, graph->loop_parts[loop].outermost), goal);
  if (common == goal_loop || switches.preheader)
    return to_enclosing(laps, block, goal, goal_loop);
  return to_sibling(laps, block, goal, goal_loop);
}
