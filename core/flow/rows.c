#include "flow/rows.h"

#include "target/masks.h"

typedef struct {
  Arena *arena;
  const Function *function;
  Rows rows;
  Id *latest_access;    // For each register.
  Id *latest_successor; // For each block, the last block met that it is a predecessor of.
  uint32_t mentioned;
  IdArray under_masks; // The registers that a call's mask speaks of.
  Text last_mask;
  KeptRegisters kept; // By that mask.
} Builder;

static Access *access_in_last_row(Builder *builder, Id reg) {
  Rows *rows = &builder->rows;
  Id *latest = &builder->latest_access[reg];
  if (*latest == NO_ID || *latest < LAST(rows->list).first_access) {
    *latest = rows->accesses.count;
    PUSH(builder->arena, rows->accesses, (Access){.reg = reg, .row = rows->list.count - 1});
    LAST(rows->list).access_count++;
  }
  return &rows->accesses.items[*latest];
}

static Lanes lanes_ended_by(const Function *function, const Operand *def) {
  if (def->subregister.length && def->flags & OPERAND_UNDEF)
    return function->registers.items[def->reg].lanes;
  return def->flags & OPERAND_PARTIAL ? 0 : def->lanes;
}

static void add_operand(Builder *builder, const Instruction *instruction, const Operand *operand) {
  Rows *rows = &builder->rows;
  if (operand->flags & OPERAND_CLOBBER) {
    access_in_last_row(builder, operand->reg)->ended |= operand->lanes;
    return;
  }
  if (rows->mention_rank[operand->reg] == NO_ID)
    rows->mention_rank[operand->reg] = builder->mentioned++;

  if (operand->flags & OPERAND_DEF) {
    Access *access = access_in_last_row(builder, operand->reg);
    access->written |= operand->lanes;
    access->ended |= lanes_ended_by(builder->function, operand);
    if (operand->flags & OPERAND_EARLY_CLOBBER)
      access->early_clobber |= operand->lanes;
  } else if (operand->flags & (OPERAND_UNDEF | OPERAND_INTERNAL)) {
    return;
  } else if (!instruction->phi) {
    access_in_last_row(builder, operand->reg)->read |= operand->lanes;
  } else if (operand->incoming != NO_ID &&
             builder->latest_successor[operand->incoming] == instruction->block) {
    PUSH(builder->arena, rows->edge_reads,
         (EdgeRead){operand->lanes, operand->reg, operand->incoming, rows->list.count - 1});
  }
}

static void add_mask(Builder *builder, Text mask) {
  const Function *function = builder->function;
  if (!text_equal(mask, builder->last_mask))
    find_kept_registers(function->machine->registers, mask, &builder->kept);
  builder->last_mask = mask;
  for (uint32_t i = 0; i < builder->under_masks.count; i++) {
    const Register *reg = &function->registers.items[builder->under_masks.items[i]];
    Lanes ended = reg->lanes & ~builder->kept.lanes[reg->bank][reg->number];
    if (ended)
      access_in_last_row(builder, builder->under_masks.items[i])->ended |= ended;
  }
}

static void add_block(Builder *builder, Id block_id) {
  const Function *function = builder->function;
  const Block *block = &function->blocks.items[block_id];
  Rows *rows = &builder->rows;
  for (uint32_t i = 0; i < block->predecessors.count; i++)
    builder->latest_successor[block->predecessors.items[i]] = block_id;

  Id row = NO_ID;
  for (Id id = block->first_instruction; id < block->first_instruction + block->instruction_count; id++) {
    const Instruction *instruction = &function->instructions.items[id];
    if (!instruction->bundled)
      row = NO_ID;
    if (row == NO_ID && !instruction->debug) {
      row = rows->list.count;
      PUSH(builder->arena, rows->list, (Row){id, block_id, rows->accesses.count, 0});
    }
    rows->of_instruction[id] = row;
    for (uint32_t i = 0; !instruction->debug && i < instruction->operand_count; i++)
      add_operand(builder, instruction, &function->operands.items[instruction->first_operand + i]);
    if (instruction->mask.length && builder->under_masks.count && !instruction->debug)
      add_mask(builder, instruction->mask);
  }
  rows->block_starts[block_id + 1] = rows->list.count;
}

static void group_by_register(Arena *arena, Arena *scratch, Rows *rows, uint32_t register_count) {
  const Access *accesses = rows->accesses.items;
  Id *reg_of = new_ids(scratch, MAX(rows->accesses.count, rows->edge_reads.count));
  for (Id i = 0; i < rows->edge_reads.count; i++)
    reg_of[i] = rows->edge_reads.items[i].reg;
  rows->edge_reads_by_register = group_by(arena, reg_of, rows->edge_reads.count, register_count);

  for (Id i = 0; i < rows->accesses.count; i++)
    reg_of[i] = accesses[i].reg;
  rows->accesses_by_register = group_by(arena, reg_of, rows->accesses.count, register_count);

  for (Id i = 0; i < rows->accesses.count; i++)
    reg_of[i] = accesses[i].written ? accesses[i].reg : NO_ID;
  Groups defs = group_by(arena, reg_of, rows->accesses.count, register_count);
  for (uint32_t i = 0; i < defs.starts[register_count]; i++)
    defs.members[i] = accesses[defs.members[i]].row;
  rows->def_rows_by_register = defs;
}

Rows find_rows(Arena *arena, const Function *function) {
  Arena *scratch = arena_new(arena);
  Builder builder = {
      .arena = arena,
      .function = function,
      .rows = {.block_starts = NEW_ARRAY(arena, Id, function->blocks.count + 1),
               .of_instruction = new_ids(arena, function->instructions.count),
               .mention_rank = new_ids(arena, function->registers.count)},
      .latest_access = new_ids(scratch, function->registers.count),
      .latest_successor = new_ids(scratch, function->blocks.count),
  };
  // Never null, so that a pointer to a row's accesses can be formed even when there are none.
  builder.rows.accesses.items = array_grow(arena, NULL, &builder.rows.accesses.capacity, sizeof(Access));
  for (Id reg = 0; reg < function->registers.count; reg++)
    if (function->registers.items[reg].physical && function->registers.items[reg].under_masks)
      PUSH(scratch, builder.under_masks, reg);
  for (Id block = 0; block < function->blocks.count; block++)
    add_block(&builder, block);
  group_by_register(arena, scratch, &builder.rows, function->registers.count);
  arena_free(scratch);
  return builder.rows;
}
