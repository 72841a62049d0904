#include "llvm/model/uses.h"

static void add_use(Arena *arena, const LlvmGraph *graph, Uses *uses, Id operand_id) {
  const Function *function = graph->function;
  const Operand *operand = &function->operands.items[operand_id];
  const Instruction *instruction = &function->instructions.items[operand->instruction];
  Id incoming = graph->switches.precise ? operand->incoming : NO_ID;
  bool has_subregister = operand->subregister.length > 0;
  for (uint32_t i = uses->groups.count; incoming == NO_ID && i-- > 0;) {
    UseGroup *group = &uses->groups.items[i];
    // LLVM takes one off for a PHI, which can keep its sum from wrapping round where a later use's does.
    if (group->block != instruction->block ||
        function->instructions.items[function->operands.items[group->first].instruction].phi !=
            instruction->phi)
      break;
    if (group->lanes == operand->lanes && group->has_subregister == has_subregister) {
      PUSH(arena, group->operands, operand_id);
      return;
    }
  }
  PUSH(arena, uses->groups,
       (UseGroup){operand->lanes,
                  {0},
                  operand_id,
                  instruction->block,
                  incoming,
                  far_goal(graph, operand),
                  {NO_SLOT, NO_SLOT},
                  has_subregister});
  PUSH(arena, LAST(uses->groups).operands, operand_id);
  Id rank = is_reachable(&graph->order, instruction->block) ? graph->order.rank[instruction->block] : 0;
  PUSH(arena, uses->latest_rank, uses->latest_rank.count ? MAX(LAST(uses->latest_rank), rank) : rank);
}

// A use of a whole register goes into two slots. This is the lower one, or none for 16 bits.
static Lanes lower_slot(Lanes whole) {
  uint32_t dwords = lanes_dwords(whole);
  if (dwords == 1)
    return whole >> 1;
  if (dwords == 16 || dwords == 32)
    return first_lanes(dwords == 16 ? 24 : 32);
  return whole >> 2;
}

// Gives how many masks it wrote.
static uint32_t slot_masks_of(const UseGroup *group, Lanes masks[2]) {
  masks[0] = group->has_subregister ? group->lanes : lower_slot(group->lanes);
  masks[1] = group->lanes & ~masks[0];
  if (!masks[0])
    return 0;
  return masks[1] ? 2 : 1;
}

static uint16_t find_slot(const Uses *uses, Lanes mask) {
  uint16_t slot = 0;
  while (slot < uses->slot_masks.count && uses->slot_masks.items[slot] != mask)
    slot++;
  return slot;
}

static void assign_slots(Arena *arena, Uses *uses) {
  Lanes masks[2];
  for (uint32_t i = 0; i < uses->groups.count; i++)
    for (uint32_t k = slot_masks_of(&uses->groups.items[i], masks); k-- > 0;)
      if (find_slot(uses, masks[k]) == uses->slot_masks.count)
        PUSH(arena, uses->slot_masks, masks[k]);
  sort_keys(uses->slot_masks.items, uses->slot_masks.count);
  for (uint32_t i = 0; i < uses->groups.count; i++)
    for (uint32_t k = slot_masks_of(&uses->groups.items[i], masks); k-- > 0;)
      uses->groups.items[i].slots[k] = find_slot(uses, masks[k]);
}

Uses *find_uses(Arena *arena, const LlvmGraph *graph) {
  const Function *function = graph->function;
  Uses *uses = NEW_ARRAY(arena, Uses, function->registers.count);
  for (Id reg = 0; reg < function->registers.count; reg++)
    uses[reg].def = NO_ID;
  for (Id id = 0; id < function->operands.count; id++) {
    const Operand *operand = &function->operands.items[id];
    if (function->registers.items[operand->reg].physical ||
        function->instructions.items[operand->instruction].debug)
      continue;
    if (operand->flags & OPERAND_DEF)
      uses[operand->reg].def = operand->instruction;
    else if (!(operand->flags & OPERAND_UNDEF))
      add_use(arena, graph, &uses[operand->reg], id);
  }
  for (Id reg = 0; reg < function->registers.count; reg++)
    assign_slots(arena, &uses[reg]);
  return uses;
}
