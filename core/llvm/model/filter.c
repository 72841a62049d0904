#include "llvm/model/filter.h"

// What precise use modelling says of the uses in other blocks that can be reached.
typedef enum { OTHERS_COUNT, OTHERS_DO_NOT_COUNT, OTHERS_COUNT_UNLESS_BEHIND } Others;

static Others rule_for_others(Gaps *gaps, Id instruction, Id def) {
  const LlvmGraph *graph = gaps->graph;
  Id block = instruction_block(graph, instruction), def_block = instruction_block(graph, def);
  Id loop = graph->loops->of_block[block];
  if (def_block == block)
    return def <= instruction ? OTHERS_COUNT : OTHERS_DO_NOT_COUNT;
  // If a loop leads back to the def, a use behind this block reads the next value and not this one.
  bool is_remade = loop != NO_ID &&
                   loop_holds_block(graph->loops, graph->loop_parts[loop].outermost, def_block) &&
                   reaches(gaps->reach, block, def_block);
  return is_remade ? OTHERS_COUNT_UNLESS_BEHIND : OTHERS_COUNT;
}

static bool reaches_incoming(Gaps *gaps, Id block, const UseGroup *group) {
  return group->incoming == NO_ID || group->incoming == block || reaches(gaps->reach, block, group->incoming);
}

static bool counts_when_precise(Gaps *gaps, Id block, const UseGroup *group, Others others) {
  return others != OTHERS_DO_NOT_COUNT && reaches(gaps->reach, block, group->block) &&
         reaches_incoming(gaps, block, group) &&
         (others == OTHERS_COUNT || !reaches_forward(&gaps->forward, group->block, block));
}

// In the instruction's own block, the first use before it and the first from it on can be closest.
static uint32_t filter_own_block(Gaps *gaps, Id instruction, Id def, const UseGroup *group,
                                 CountedUse *counted) {
  const LlvmGraph *graph = gaps->graph;
  bool precise = graph->switches.precise;
  if (precise && !reaches_incoming(gaps, group->block, group))
    return 0;
  Ids operands = {group->operands.items, group->operands.count};
  uint32_t next = ids_lower_bound(operands, graph->function->instructions.items[instruction].first_operand);
  Id def_block = instruction_block(graph, def), loop = graph->loops->of_block[group->block];
  bool comes_round = (group->incoming != NO_ID && def_block == group->block) ||
                     !loop_holds_block(graph->loops, loop, def_block);
  uint32_t count = 0;
  if (precise && next > 0 && comes_round)
    counted[count++] = (CountedUse){group, group->first};
  if (next < operands.count)
    counted[count++] = (CountedUse){group, operands.items[next]};
  return count;
}

uint32_t filter_uses(Gaps *gaps, Id instruction, const Uses *uses, Lanes live_part, CountedUse *counted) {
  bool precise = gaps->graph->switches.precise;
  Id block = instruction_block(gaps->graph, instruction);
  Others others = precise ? rule_for_others(gaps, instruction, uses->def) : OTHERS_COUNT;
  ForwardFrom source = forward_from(&gaps->forward, block);
  uint32_t count = 0;
  // Nothing that comes earlier in reverse post-order can be reached going forwards.
  Id rank = precise || !is_reachable(&gaps->graph->order, block) ? 0 : gaps->graph->order.rank[block];
  const UseGroup *groups = uses->groups.items;
  for (uint32_t i = ids_lower_bound((Ids){uses->latest_rank.items, uses->latest_rank.count}, rank),
                end = uses->groups.count;
       i < end; i++) {
    const UseGroup *group = &groups[i];
    if (live_part && (!group->has_subregister || (group->lanes & ~live_part)))
      continue;
    if (group->block == block)
      count += filter_own_block(gaps, instruction, uses->def, group, counted + count);
    else if (precise ? counts_when_precise(gaps, block, group, others) : leads_to(source, group->block))
      counted[count++] = (CountedUse){group, group->first};
  }
  return count;
}
