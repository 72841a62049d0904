#include "ir/builder.h"

#include "support/progress.h"
#include "target/machines.h"

FunctionBuilder builder_start(Arena *arena, Arena *scratch, Language language, Text name, Position position) {
  Function *function = NEW(arena, Function);
  *function =
      (Function){.name = name, .position = position, .language = language, .machine = unknown_machine()};
  return (FunctionBuilder){.arena = arena,
                           .scratch = scratch,
                           .function = function,
                           .physical_by_name = name_map(scratch),
                           .slot_by_name = name_map(scratch)};
}

void builder_reserve(FunctionBuilder *builder, uint32_t instructions, uint32_t operands) {
  Function *function = builder->function;
  if (instructions && !function->instructions.count) {
    function->instructions.items = arena_resize(builder->arena, NULL, 0, instructions, sizeof(Instruction));
    function->instructions.capacity = instructions;
  }
  if (operands && !function->operands.count) {
    function->operands.items = arena_resize(builder->arena, NULL, 0, operands, sizeof(Operand));
    function->operands.capacity = operands;
  }
}

void builder_describe_like(FunctionBuilder *builder, const Function *model) {
  Function *function = builder->function;
  function->pass = model->pass;
  function->lost_lines = model->lost_lines;
  function->machine = model->machine;
  function->target = model->target;
  function->cpu = model->cpu;
  function->wave_size = model->wave_size;
  function->marked_not_ssa = !is_ssa(model);
  function->not_whole = model->not_whole;
  function->sources = model->sources;
  function->language_details = model->language_details;
  for (uint32_t i = 0; i < model->properties.count; i++)
    PUSH(builder->arena, function->properties, model->properties.items[i]);
}

void builder_add_block_like(FunctionBuilder *builder, const Block *model) {
  Id block = builder_add_block(builder, model->name, model->label, model->position);
  for (uint32_t i = 0; i < model->successors.count; i++)
    builder_add_edge(builder, block, model->successors.items[i]);
}

Id builder_add_block(FunctionBuilder *builder, Text name, Text label, Position position) {
  Function *function = builder->function;
  PUSH(builder->arena, function->blocks,
       (Block){.name = name,
               .label = label,
               .position = position,
               .first_instruction = function->instructions.count});
  return function->blocks.count - 1;
}

void builder_rename_block(FunctionBuilder *builder, Id block, Text name) {
  builder->function->blocks.items[block].name = name;
}

void builder_add_edge(FunctionBuilder *builder, Id from, Id to) {
  PUSH(builder->scratch, builder->edge_sources, from);
  PUSH(builder->scratch, builder->edge_targets, to);
}

Id builder_add_register(FunctionBuilder *builder, Register reg) {
  PUSH(builder->arena, builder->function->registers, reg);
  return builder->function->registers.count - 1;
}

static Text kept_name(FunctionBuilder *builder, Text name) {
  return (Text){text_to_string(builder->arena, name), name.length};
}

Id builder_physical_register(FunctionBuilder *builder, Text name, Bank bank, Lanes lanes, uint32_t bits) {
  Id id = name_map_get(&builder->physical_by_name, name);
  if (id != NO_ID)
    return id;
  name = kept_name(builder, name);
  id = builder_add_register(
      builder, (Register){.name = name, .lanes = lanes, .bits = bits, .bank = bank, .physical = true});
  name_map_set(&builder->physical_by_name, name, id);
  return id;
}

Id builder_slot(FunctionBuilder *builder, Slot slot) {
  Id id = name_map_get(&builder->slot_by_name, slot.name);
  if (id != NO_ID)
    return id;
  id = builder->function->slots.count;
  slot.name = kept_name(builder, slot.name);
  if (slot.storage != SLOT_IN_LANES)
    slot.reg = NO_ID;
  PUSH(builder->arena, builder->function->slots, slot);
  name_map_set(&builder->slot_by_name, slot.name, id);
  return id;
}

void builder_explain_slot(FunctionBuilder *builder, Id slot, SlotUse use, SlotStorage storage) {
  Slot *known = &builder->function->slots.items[slot];
  if (known->use == SLOT_UNKNOWN) {
    known->use = use;
    known->storage = storage;
  }
}

Id builder_add_instruction(FunctionBuilder *builder, const Instruction *instruction) {
  Function *function = builder->function;
  count_steps(builder->arena, STEPS_PER_ITEM + instruction->text.length);
  PUSH(builder->arena, function->instructions, *instruction);
  Instruction *added = &LAST(function->instructions);
  added->block = function->blocks.count - 1;
  added->first_operand = function->operands.count;
  added->operand_count = 0;
  added->access_count = 0;
  // A bundle cannot reach back into the block before.
  added->bundled &= LAST(function->blocks).instruction_count != 0;
  LAST(function->blocks).instruction_count++;
  return builder->latest = function->instructions.count - 1;
}

Instruction *builder_reopen(FunctionBuilder *builder, Id instruction) {
  Instruction *reopened = &builder->function->instructions.items[instruction];
  reopened->first_operand = builder->function->operands.count;
  builder->latest = instruction;
  return reopened;
}

void builder_add_operand(FunctionBuilder *builder, Operand operand) {
  Function *function = builder->function;
  Instruction *instruction = &function->instructions.items[builder->latest];
  operand.instruction = builder->latest;
  if (!instruction->phi)
    operand.incoming = NO_ID;
  if (!operand.lanes)
    operand.lanes = function->registers.items[operand.reg].lanes;
  PUSH(builder->arena, function->operands, operand);
  instruction->operand_count++;
}

void builder_access_slot(FunctionBuilder *builder, Id slot, uint32_t offset, uint32_t size) {
  Function *function = builder->function;
  Instruction *instruction = &function->instructions.items[builder->latest];
  if (instruction->access_count == 0)
    instruction->first_access = function->slot_accesses.count;
  else if (LAST(function->slot_accesses).slot == slot && LAST(function->slot_accesses).offset == offset)
    return; // It both loads and stores there.
  instruction->access_count++;
  PUSH(builder->arena, function->slot_accesses, (SlotAccess){slot, offset, size});
}

const SourceLocation *builder_keep_location(FunctionBuilder *builder, SourceLocation location) {
  SourceLocation *kept = NEW(builder->arena, SourceLocation);
  *kept = location;
  return kept;
}

void builder_add_property(FunctionBuilder *builder, Text key, Text value, Position position) {
  PUSH(builder->arena, builder->function->properties, (Property){key, value, position});
}

// For each block, the `far` ends of the edges whose `near` end it is: in their order, and none twice.
static Groups neighbours(FunctionBuilder *builder, IdArray near, IdArray far) {
  uint32_t block_count = builder->function->blocks.count, kept = 0;
  Groups groups = group_by(builder->arena, near.items, near.count, block_count);
  Id *seen_from = new_ids(builder->scratch, block_count);
  for (Id block = 0; block < block_count; block++) {
    Ids edges = group_members(groups, block);
    groups.starts[block] = kept;
    for (uint32_t i = 0; i < edges.count; i++) {
      Id other = far.items[edges.items[i]];
      if (seen_from[other] != block)
        groups.members[kept++] = other;
      seen_from[other] = block;
    }
  }
  groups.starts[block_count] = kept;
  return groups;
}

void builder_connect_blocks(FunctionBuilder *builder) {
  Function *function = builder->function;
  builder->connected = true;
  Groups successors = neighbours(builder, builder->edge_sources, builder->edge_targets);
  Groups predecessors = neighbours(builder, builder->edge_targets, builder->edge_sources);
  for (Id block = 0; block < function->blocks.count; block++) {
    function->blocks.items[block].successors = group_members(successors, block);
    function->blocks.items[block].predecessors = group_members(predecessors, block);
  }
}

Function *builder_finish(FunctionBuilder *builder) {
  Function *function = builder->function;
  if (function->blocks.count == 0)
    builder_add_block(builder, text_of("entry"), (Text){0}, function->position);
  if (!builder->connected)
    builder_connect_blocks(builder);
  return function;
}
