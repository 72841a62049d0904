#include "read/assembly/amdgpu/instruction.h"

void parse_operation(Operation *operation) {
  OperandList *list = &operation->operands;
  parse_operands(operation->mnemonic->stem, operation->operand_text, list);
  operation->roles = operand_roles(operation->mnemonic, operation->operand_text, list->count);
  if (list->fault.length || !list->count)
    return;
  if (!list->operands[list->count - 1].length) {
    list->fault = operation->operand_text;
  } else if (first_char(operation->mnemonic->stem) == 'v' && operation->roles.written &&
             !register_at(list, 0)) {
    // A result is a register, so this is a name for one.
    list->fault = list->operands[0];
    list->symbolic = is_letter(first_char(list->fault));
  }
}

static bool is_proper_start(Text text, const char *whole) {
  return text.length < strlen(whole) && text_equal(text, (Text){whole, text.length});
}

bool is_clipped(const Operation *operation, Text line) {
  enum { LEAST_OPERANDS = 3 };
  const Mnemonic *mnemonic = operation->mnemonic;
  if (!(mnemonic->addresses_scratch || mnemonic->addresses_buffer) ||
      (mnemonic->action != ACTION_LOAD && mnemonic->action != ACTION_STORE) || text_find(line, "lds"))
    return false;
  const OperandList *list = &operation->operands;
  if (list->count < LEAST_OPERANDS)
    return true;
  Text modifiers = list->operands[list->count - 1];
  take_while(&modifiers, is_not_blank);
  if (modifiers.length && is_proper_start(trim(modifiers), "offset:0"))
    return true;
  uint32_t bytes;
  if (!eat_through(&line, ";") || (skip_blanks(&line), line.length && !take_number(&line, &bytes)))
    return false;
  return is_proper_start(line, "-byte Folded Spill") || is_proper_start(line, "-byte Folded Reload");
}

// Whether it copies one register to another, bit for bit.
static bool is_copy(const Operation *operation) {
  const OperandList *list = &operation->operands;
  const NamedRegister *to = &list->registers[0], *from = &list->registers[1];
  return operation->mnemonic->action == ACTION_MOVE && list->register_count == 2 && list->count == 2 &&
         from->text.length == list->operands[1].length && to->count == from->count &&
         MAX(to->unit, from->unit) < ANALYSED_UNITS;
}

// Before gfx942, this is how a pair of VGPRs is copied.
static bool is_packed_copy(const Operation *operation) {
  const NamedRegister *registers = operation->operands.registers;
  return text_is(operation->mnemonic->stem, "v_pk_mov_b32") && operation->operands.register_count == 3 &&
         registers[1].unit == registers[2].unit && registers[1].unit < ANALYSED_UNITS &&
         registers[0].count == 2 && registers[1].count == 2 &&
         text_ends_with(operation->operand_text, "op_sel:[0,1]");
}

static bool is_constant(const Operation *operation) {
  const Mnemonic *mnemonic = operation->mnemonic;
  // A compiler reverses or inverts a small number to make a large one in fewer bytes.
  return operation->operands.register_count == 1 &&
         (mnemonic->action == ACTION_MOVE ||
          is_listed(mnemonic->stem, "v_pk_mov_* v_bfrev_* s_brev_* v_not_*"));
}

static void mention_register(Code *code, const NamedRegister *reg, uint32_t flags, uint32_t halves) {
  uint32_t start = (uint32_t)(reg->text.start - LAST(code->statements).text.start);
  for (uint32_t i = 0; i < reg->count; i++)
    add_mention(code, (Mention){start, (uint16_t)MIN(reg->text.length, UINT16_MAX), (uint16_t)(reg->unit + i),
                                (uint16_t)flags, (uint8_t)halves, reg->position});
}

static void add_operation(Code *code, const Operation *operation, bool copies) {
  Roles roles = operation->roles;
  for (uint32_t i = 0; i < operation->operands.register_count; i++) {
    const NamedRegister *reg = &operation->operands.registers[i];
    uint32_t moved = copies && i < 2 ? OPERAND_MOVED : 0;
    if (roles.written >> reg->position & 1)
      mention_register(code, reg, OPERAND_DEF | moved | (roles.keeps ? OPERAND_PARTIAL : 0),
                       reg->halves == BOTH_HALVES ? roles.halves : reg->halves);
    if (roles.read >> reg->position & 1)
      mention_register(code, reg, moved, reg->halves);
  }
}

static uint32_t shown_wave_size(const Operation *operation) {
  const OperandList *list = &operation->operands;
  Text stem = operation->mnemonic->stem;
  if (operation->mnemonic->saves_exec)
    return text_ends_with(stem, "32") ? 32 : 64;
  const NamedRegister *mask = NULL;
  if (text_starts_with(stem, "v_cmp_"))
    mask = register_at(list, 0);
  else if (text_starts_with(stem, "v_cndmask_"))
    mask = register_at(list, 3);
  return mask && mask->unit >= FIRST_SCALAR && mask->unit != UNIT_OTHER && mask->count <= 2
             ? 32U * mask->count
             : 0;
}

void add_operations(Code *code, const Operation *operations, uint32_t count) {
  Statement *statement = &LAST(code->statements);
  bool all_constant = true;
  for (uint32_t i = 0; i < count; i++) {
    bool copies = is_copy(&operations[i]) || is_packed_copy(&operations[i]);
    add_operation(code, &operations[i], copies);
    statement->kinds |= copies ? INSTRUCTION_COPY : 0;
    all_constant &= is_constant(&operations[i]);
  }
  Action action = statement->action;
  statement->kinds |= (all_constant ? INSTRUCTION_CONSTANT : 0) |
                      (action == ACTION_LOAD || action == ACTION_ATOMIC ? INSTRUCTION_LOAD : 0) |
                      (action == ACTION_STORE || action == ACTION_ATOMIC ? INSTRUCTION_STORE : 0);
  const OperandList *list = &operations->operands;
  statement->all_ones = list->count == 2 && is_listed(list->operands[1], "-1 0xffffffff 0xffffffffffffffff");
  if (!code->wave_size)
    code->wave_size = shown_wave_size(operations);
}

void mark_stored_data(Code *code) {
  Statement *statement = &LAST(code->statements);
  bool stores = statement->action == ACTION_STORE || statement->action == ACTION_WRITE_LANE;
  uint32_t position = stores && !statement->mnemonic->addresses_buffer;
  statement->kinds |= stores ? INSTRUCTION_STORE : INSTRUCTION_LOAD;
  Mention *mentions = mentions_of(code, statement);
  for (uint32_t i = 0; i < statement->mention_count; i++)
    if (mentions[i].position == position && stores != (mentions[i].flags & OPERAND_DEF))
      mentions[i].flags |= OPERAND_MOVED;
}
