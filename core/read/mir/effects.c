#include "read/mir/effects.h"

#include "read/mir/registers.h"
#include "target/opcodes.h"

typedef struct {
  Reader *reader;
  NameMap opcodes;
  ARRAY(OpcodeFacts) facts; // In the order of `opcodes`.

  // Of the instruction at hand.
  Instruction *instruction;
  const Draft *draft;
  Operand *operands;
  const bool *has; // By OpcodeFact.
} Effects;

static const bool *facts_of(Effects *effects, Text opcode) {
  Id known = name_map_get(&effects->opcodes, opcode);
  if (known == NO_ID) {
    known = effects->facts.count;
    name_map_set(&effects->opcodes, opcode, known);
    PUSH(effects->reader->scratch, effects->facts, opcode_facts(effects->reader->function->machine, opcode));
  }
  return effects->facts.items[known].has;
}

static const Symbol *symbol_of(const Effects *effects, const Operand *operand) {
  return &effects->reader->symbols.items[operand->reg];
}

static bool is_explicit(const Operand *operand, uint32_t def_or_use) {
  return (operand->flags & (OPERAND_DEF | OPERAND_IMPLICIT)) == def_or_use;
}

enum { USE = 0, DEF = OPERAND_DEF };

// Marks the first `count` explicit defs or uses that are analysed.
static void mark_moved(Effects *effects, uint32_t def_or_use, uint32_t count) {
  for (uint32_t i = 0; i < effects->draft->operand_count && count; i++) {
    Operand *operand = &effects->operands[i];
    if (is_explicit(operand, def_or_use) && symbol_of(effects, operand)->analysed) {
      operand->flags |= OPERAND_MOVED;
      count--;
    }
  }
}

static bool reads_analysed_register(const Effects *effects) {
  for (uint32_t i = 0; i < effects->draft->operand_count; i++)
    if (!(effects->operands[i].flags & OPERAND_DEF) && symbol_of(effects, &effects->operands[i])->analysed)
      return true;
  return false;
}

// Whether a load also reads a register of its result's kind, as x86's "add from memory" does.
static bool is_folded_load(const Effects *effects) {
  const Operand *operands = effects->operands;
  for (uint32_t i = 1; i < effects->draft->operand_count; i++)
    if (is_explicit(&operands[i], USE) && symbol_of(effects, &operands[i])->analysed &&
        symbol_of(effects, &operands[i])->bank == symbol_of(effects, &operands[0])->bank)
      return true;
  return false;
}

static void describe_copy(Effects *effects) {
  if (effects->draft->operand_count < 2 || !is_explicit(&effects->operands[0], DEF) ||
      !is_explicit(&effects->operands[1], USE))
    return;
  effects->instruction->kinds |= INSTRUCTION_COPY;
  effects->operands[0].flags |= OPERAND_MOVED;
  effects->operands[1].flags |= OPERAND_MOVED;
}

// "$vgpr9 = V_WRITELANE_B32 $sgpr4, LANE, $vgpr9" or "$sgpr4 = V_READLANE_B32 $vgpr9, LANE".
static void describe_lane_access(Effects *effects) {
  const Draft *draft = effects->draft;
  if (draft->operand_count < 2 || effects->instruction->access_count || draft->starts_with_number ||
      draft->number >= UINT32_MAX / BYTES_PER_SLOT_LANE)
    return;
  bool stores = effects->has[OPCODE_STORE];
  const Symbol *vector = symbol_of(effects, &effects->operands[!stores]);
  FunctionBuilder *builder = &effects->reader->builder;
  Id slot = builder_slot(
      builder,
      (Slot){.name = vector->name, .storage = SLOT_IN_LANES, .reg = vector->analysed ? vector->reg : NO_ID});
  builder_access_slot(builder, slot, draft->number * BYTES_PER_SLOT_LANE, BYTES_PER_SLOT_LANE);
  effects->operands[stores].flags |= OPERAND_MOVED;
}

static void describe_stack_access(Effects *effects) {
  FunctionBuilder *builder = &effects->reader->builder;
  const Draft *draft = effects->draft;
  Instruction *instruction = effects->instruction;
  bool loads = instruction->kinds & INSTRUCTION_LOAD, stores = instruction->kinds & INSTRUCTION_STORE;
  // Tests that are written by hand often lack the memory operands.
  if (!instruction->access_count && (loads || stores))
    builder_access_slot(builder, draft->stack_object, effects->has[OPCODE_SPILL] ? 0 : UNKNOWN_OFFSET, 0);
  // A dump does not say what its objects are for, but the allocator never takes the address of one,
  // nor describes an access to one as the program's.
  if (draft->stack_object != NO_ID && !effects->has[OPCODE_SPILL] && !draft->names_stack_in_memory)
    builder_explain_slot(builder, draft->stack_object, SLOT_PRIVATE, SLOT_IN_MEMORY);
  for (uint32_t i = 0; i < instruction->access_count; i++) {
    Id slot = slot_access(builder->function, instruction, i)->slot;
    if (effects->has[OPCODE_SPILL])
      builder_explain_slot(builder, slot, SLOT_SPILL,
                           effects->has[OPCODE_USES_LANES] ? SLOT_IN_LANES : SLOT_IN_MEMORY);
    else if (draft->in_prologue)
      builder_explain_slot(builder, slot, SLOT_SAVED, SLOT_IN_MEMORY);
  }
  if (loads != stores && (stores || !is_folded_load(effects)))
    mark_moved(effects, stores ? USE : DEF, instruction->access_count);
}

static void describe(Effects *effects) {
  Instruction *instruction = effects->instruction;
  const Draft *draft = effects->draft;
  const bool *has = effects->has;
  instruction->kinds |= (has[OPCODE_LOAD] ? INSTRUCTION_LOAD : 0) |
                        (has[OPCODE_STORE] ? INSTRUCTION_STORE : 0) |
                        (has[OPCODE_GATHER] ? INSTRUCTION_COPY : 0);
  if (has[OPCODE_SPILL])
    instruction->kinds |= has[OPCODE_STORE] ? INSTRUCTION_SPILL : INSTRUCTION_RELOAD;
  if (has[OPCODE_CONSTANT] ||
      (has[OPCODE_MOVES_IMMEDIATE] && draft->starts_with_number && !reads_analysed_register(effects)))
    instruction->kinds |= INSTRUCTION_CONSTANT;
  else if (has[OPCODE_COPY])
    describe_copy(effects);
  else if (has[OPCODE_NAMES_LANE])
    describe_lane_access(effects);
  else if (!instruction->debug && (instruction->access_count || draft->stack_object != NO_ID))
    describe_stack_access(effects);
}

void complete_instructions(Reader *reader) {
  Effects effects = {.reader = reader, .opcodes = name_map(reader->scratch)};
  builder_reserve(&reader->builder, 0, reader->operands.count);
  // One more, so that an instruction without operands has a place to point to.
  PUSH(reader->scratch, reader->operands, (Operand){0});
  for (Id id = 0; id < reader->drafts.count; id++) {
    effects.instruction = builder_reopen(&reader->builder, id);
    effects.draft = &reader->drafts.items[id];
    effects.operands = &reader->operands.items[effects.draft->first_operand];
    effects.has = facts_of(&effects, effects.instruction->opcode);
    describe(&effects);
    for (uint32_t i = 0; i < effects.draft->operand_count; i++) {
      const Symbol *symbol = symbol_of(&effects, &effects.operands[i]);
      if (!symbol->analysed)
        effects.instruction->fingerprint = text_hash(effects.instruction->fingerprint, symbol->name);
      add_operands_of(reader, effects.operands[i]);
    }
  }
}
