#include "llvm/model/reach.h"

#include "flow/components.h"

Reach *reach_new(Arena *arena, const LlvmGraph *graph) {
  uint32_t block_count = graph->function->blocks.count;
  Components components = find_components(arena, graph->function, &graph->order);
  Reach *reach = NEW(arena, Reach);
  *reach = (Reach){.arena = arena,
                   .graph = graph,
                   .component_of = components.of_block,
                   .flooded = NEW_ARRAY(arena, uint32_t, block_count),
                   .flooded_from = NO_ID};
  reach->components = group_by(arena, reach->component_of, block_count, components.count);
  reach->reached_by = NEW_ARRAY(arena, Answers, components.count);
  return reach;
}

// Marks what `from` reaches. Without back edges it stops early, with true, at one of the rising `targets`.
static bool flood(Reach *reach, Id from, const Ids *targets) {
  reach->flood++;
  reach->flooded_from = targets ? NO_ID : from;
  reach->stack.count = 0;
  PUSH(reach->arena, reach->stack, from);
  for (uint32_t next = 0; next < reach->stack.count; next++) {
    Id block = reach->stack.items[next];
    Ids successors = reach->graph->function->blocks.items[block].successors;
    for (uint32_t i = 0; i < successors.count; i++) {
      Id to = successors.items[i];
      if (reach->flooded[to] == reach->flood || (targets && is_back_edge(&reach->graph->order, block, to)))
        continue;
      uint32_t index = targets ? ids_lower_bound(*targets, to) : 0;
      if (targets && index < targets->count && targets->items[index] == to)
        return true;
      reach->flooded[to] = reach->flood;
      PUSH(reach->arena, reach->stack, to);
    }
  }
  return false;
}

bool truly_reaches_forward(Reach *reach, Id from, Ids targets) {
  return flood(reach, from, &targets);
}

static bool has_successor_that_reaches(const Reach *reach, Id component, Id target) {
  Ids members = group_members(reach->components, component);
  for (uint32_t member = 0; member < members.count; member++) {
    Ids successors = reach->graph->function->blocks.items[members.items[member]].successors;
    for (uint32_t i = 0; i < successors.count; i++) {
      Id next = reach->component_of[successors.items[i]];
      if (next == target ||
          (next < target && answer_at(&reach->reached_by[target], target - next) == ANSWER_YES))
        return true;
    }
  }
  return false;
}

// Answers for all components between the two, from the target backwards.
static bool component_reaches(Reach *reach, Id source, Id target) {
  Answers *answers = &reach->reached_by[target];
  uint32_t wanted = target - source, known = wanted;
  while (known > 0 && answer_at(answers, known) == ANSWER_UNKNOWN)
    known--;
  while (known++ < wanted)
    set_answer(reach->arena, answers, known, has_successor_that_reaches(reach, target - known, target));
  return answer_at(answers, wanted) == ANSWER_YES;
}

bool search_reach(Reach *reach, Id from, Id to) {
  if (reach->component_of[from] != NO_ID)
    return component_reaches(reach, reach->component_of[from], reach->component_of[to]);
  if (reach->flooded_from != from)
    flood(reach, from, NULL);
  return reach->flooded[to] == reach->flood;
}
