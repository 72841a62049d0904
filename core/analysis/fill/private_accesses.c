#include "analysis/fill/private_accesses.h"

#include "support/map.h"

#include <stdlib.h>

static const SlotAccess *private_access(const Function *function, const Instruction *instruction) {
  if (!instruction->access_count || !(instruction->kinds & (INSTRUCTION_LOAD | INSTRUCTION_STORE)) ||
      instruction->kinds & (INSTRUCTION_SPILL | INSTRUCTION_RELOAD))
    return NULL;
  const SlotAccess *access = slot_access(function, instruction, 0);
  const Slot *slot = &function->slots.items[access->slot];
  bool may_be_private = slot->use == SLOT_PRIVATE || slot->use == SLOT_UNKNOWN;
  return slot->storage == SLOT_IN_MEMORY && may_be_private ? access : NULL;
}

// An offset that is too large for the instruction is put in a register, and is no index for that.
static bool has_computed_address(Charges *charges, const Instruction *instruction, Id row) {
  const Function *function = charges->full->spills->flow->function;
  origins_seek(charges->origins, row, false);
  // Beside a thread's own address, scalar registers only say where scratch is.
  bool has_vector = false, is_computed[2] = {false, false};
  for (uint32_t i = 0; i < instruction->operand_count; i++) {
    const Operand *operand = &function->operands.items[instruction->first_operand + i];
    if (operand->flags & (OPERAND_DEF | OPERAND_MOVED | OPERAND_IMPLICIT | OPERAND_UNDEF))
      continue;
    bool is_vector = is_vector_bank(function->machine, function->registers.items[operand->reg].bank);
    Id maker = held_origin(charges->origins, operand->reg).maker;
    has_vector |= is_vector;
    is_computed[is_vector] |=
        maker == NO_ID || !(function->instructions.items[maker].kinds & INSTRUCTION_CONSTANT);
  }
  return is_computed[has_vector];
}

static void add_access(Charges *charges, PrivateLine *line, Id id, const SlotAccess *access) {
  const Flow *flow = charges->full->spills->flow;
  const Instruction *instruction = &flow->function->instructions.items[id];
  Id row = flow->rows.of_instruction[id];
  uint32_t depth = block_loop_depth(&flow->loops, instruction->block);
  if (line->row == NO_ID || depth > line->loop_depth) {
    line->row = row;
    line->loop_depth = depth;
  }
  line->loads += (instruction->kinds & INSTRUCTION_LOAD) != 0;
  line->stores += (instruction->kinds & INSTRUCTION_STORE) != 0;
  line->has_run_time_index |=
      access->offset == UNKNOWN_OFFSET && has_computed_address(charges, instruction, row);
}

static int compare_lines(const void *left, const void *right) {
  const PrivateLine *a = left, *b = right;
  if (a->has_run_time_index != b->has_run_time_index)
    return a->has_run_time_index ? -1 : 1;
  if (a->loop_depth != b->loop_depth)
    return a->loop_depth > b->loop_depth ? -1 : 1;
  if (a->loads + a->stores != b->loads + b->stores)
    return a->loads + a->stores > b->loads + b->stores ? -1 : 1;
  return (a->row > b->row) - (a->row < b->row);
}

PrivateLines find_private_lines(Arena *arena, Charges *charges) {
  const RealSpills *spills = charges->full->spills;
  const Flow *flow = spills->flow;
  PrivateLines lines = {0};
  // MIR ties few accesses of an array to its slot, and a list of those alone would mislead.
  if (!has_waves(flow_machine(flow)) || flow->function->language == LANGUAGE_MIR)
    return lines;
  bool *is_spill = NEW_ARRAY(arena, bool, flow->rows.list.count);
  for (uint32_t i = 0; i < spills->moves.count; i++)
    is_spill[spills->moves.items[i].row] = true;
  NumberMap by_line = {.arena = arena};
  for (Id id = 0; id < flow->function->instructions.count; id++) {
    const SlotAccess *access = private_access(flow->function, &flow->function->instructions.items[id]);
    Id row = flow->rows.of_instruction[id], line = charges->lines.of_instruction[id];
    if (!access || row == NO_ID || is_spill[row])
      continue;
    if (number_map_get(&by_line, line) == NO_ID) {
      number_map_set(&by_line, line, lines.count);
      PUSH(arena, lines,
           (PrivateLine){line == NO_ID ? (SourceLocation){.line = 0} : charges->lines.list.items[line],
                         NO_ID});
    }
    add_access(charges, &lines.items[number_map_get(&by_line, line)], id, access);
  }
  if (lines.count)
    qsort(lines.items, lines.count, sizeof(PrivateLine), compare_lines);
  return lines;
}
