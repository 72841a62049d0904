#include "analysis/spills/unspilled.h"

#include "ir/builder.h"

typedef struct {
  const RealSpills *spills;
  const Tracing *tracing;
  const Function *function; // With the cells.
  FunctionBuilder builder;
  Id *reg_of_value;
  Arena *arena;
  Unspilled made;
} Rebuilder;

static void add_value(Rebuilder *rebuilder, Id value, Operand operand) {
  const Tracing *tracing = rebuilder->tracing;
  if (value == NO_ID || is_callers_value(rebuilder->spills, value))
    return;
  if (rebuilder->reg_of_value[value] == NO_ID) {
    Id holder = origin_holder(tracing, origin_of(tracing, value));
    PUSH(rebuilder->arena, rebuilder->made.holders, holder);
    Register reg = rebuilder->function->registers.items[holder];
    reg.bank = value_bank(tracing, value);
    reg.physical = false;
    reg.starts_empty = true;
    rebuilder->reg_of_value[value] = builder_add_register(&rebuilder->builder, reg);
  }
  operand.reg = rebuilder->reg_of_value[value];
  builder_add_operand(&rebuilder->builder, operand);
}

static void add_phis(Rebuilder *rebuilder, Id id) {
  const Tracing *tracing = rebuilder->tracing;
  const Block *block = &rebuilder->function->blocks.items[id];
  for (Id index = tracing->entry_starts[id]; index < tracing->entry_starts[id + 1]; index++) {
    const LiveIn *entry = &tracing->entries.items[index];
    if (entry->value < tracing->first_merge ||
        tracing->merges.items[entry->value - tracing->first_merge].entry != index)
      continue;
    builder_add_instruction(&rebuilder->builder, &(Instruction){.position = block->position, .phi = true});
    PUSH(rebuilder->arena, rebuilder->made.rows, NO_ID);
    add_value(rebuilder, entry->value, (Operand){.flags = OPERAND_DEF, .incoming = NO_ID});
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
      Id from = block->predecessors.items[i];
      add_value(rebuilder, value_after_block(tracing, from, entry->holder), (Operand){.incoming = from});
    }
  }
}

static void add_instruction(Rebuilder *rebuilder, const Instruction *instruction) {
  const Operand *operands = rebuilder->function->operands.items;
  const Id *values = rebuilder->tracing->of_operand;
  Id first = instruction->first_operand, end = first + instruction->operand_count;
  bool makes_value = false;
  for (Id i = first; i < end; i++)
    makes_value |= operands[i].flags & OPERAND_DEF && values[i] == i;
  if (instruction->debug || (instruction->kinds & INSTRUCTION_COPY && !makes_value))
    return;
  // Each member of a bundle becomes a row, since one may read what another made.
  Instruction alone = *instruction;
  alone.bundled = false;
  builder_add_instruction(&rebuilder->builder, &alone);
  Id id = (Id)(instruction - rebuilder->function->instructions.items);
  PUSH(rebuilder->arena, rebuilder->made.rows, rebuilder->spills->flow->rows.of_instruction[id]);
  for (Id i = first; i < end; i++) {
    uint32_t flags = operands[i].flags;
    if (flags & OPERAND_DEF ? values[i] == i : !(flags & OPERAND_UNDEF))
      add_value(rebuilder, values[i], (Operand){.flags = flags & (OPERAND_DEF | OPERAND_EARLY_CLOBBER)});
  }
}

Unspilled unspill(Arena *arena, const RealSpills *spills) {
  if (!spills->moves.count)
    return (Unspilled){0};
  const Function *function = spills->holders.flow->function;
  Arena *scratch = arena_new(arena);
  Rebuilder rebuilder = {
      spills,
      spills->tracing,
      function,
      builder_start(arena, scratch, function->language, function->name, function->position),
      new_ids(scratch, spills->tracing->value_count),
      arena};
  builder_describe_like(&rebuilder.builder, function);
  for (Id id = 0; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    builder_add_block_like(&rebuilder.builder, block);
    add_phis(&rebuilder, id);
    for (uint32_t i = 0; i < block->instruction_count; i++)
      add_instruction(&rebuilder, &function->instructions.items[block->first_instruction + i]);
  }
  Diagnostics repeated = {.arena = scratch};
  rebuilder.made.flow = flow_new(arena, builder_finish(&rebuilder.builder), &repeated);
  arena_free(scratch);
  return rebuilder.made;
}
