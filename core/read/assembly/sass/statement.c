#include "read/assembly/sass/statement.h"

#include "read/assembly/sass/syntax.h"
#include "read/assembly/words.h"

static const uint16_t FIRST_UNIT[] = {
    [SASS_R] = 0, [SASS_UR] = FIRST_UNIFORM, [SASS_P] = FIRST_PREDICATE, [SASS_UP] = FIRST_UNIFORM_PREDICATE};
static const uint16_t END_UNIT[] = {[SASS_R] = 255,
                                    [SASS_UR] = FIRST_UNIFORM + 80,
                                    [SASS_P] = FIRST_PREDICATE + 7,
                                    [SASS_UP] = FIRST_UNIFORM_PREDICATE + 7};

static void mention(SassCode *code, const SassRegister *reg, uint32_t flags) {
  uint32_t first = FIRST_UNIT[reg->file] + reg->number;
  for (uint32_t unit = first; !reg->is_constant && unit < MIN(first + reg->width, END_UNIT[reg->file]);
       unit++)
    PUSH(code->arena, code->mentions, (SassMention){reg->text, (uint16_t)unit, (uint16_t)flags});
}

static bool opcode_is(const SassInstruction *instruction, const char *list) {
  Text opcode = instruction->opcode;
  return is_listed(take_until(&opcode, '.'), list);
}

static bool is_bare(const SassInstruction *instruction, const SassRegister *reg) {
  const char *start = instruction->operands[reg->operand].start;
  return reg->text.start == start && !reg->suffix.length;
}

// "MOV R2, R3", or "IMAD.MOV.U32 R2, RZ, RZ, R3", which uses another pipeline. NULL for anything else.
static const SassRegister *copied_register(const SassInstruction *instruction) {
  bool is_move = opcode_is(instruction, "MOV UMOV") ? instruction->operand_count == 2
                                                    : text_starts_with(instruction->opcode, "IMAD.MOV");
  if (!is_move || instruction->operand_count < 2 || instruction->register_count != instruction->operand_count)
    return NULL;
  const SassRegister *to = instruction->registers, *from = &to[instruction->register_count - 1];
  return !from->is_constant && !to->is_constant && from->file == to->file && is_bare(instruction, from)
             ? from
             : NULL;
}

static bool is_constant(const SassInstruction *instruction) {
  for (uint32_t i = 0; i < instruction->register_count; i++)
    if (instruction->registers[i].read && !instruction->registers[i].is_constant)
      return false;
  // The special registers that CS2R reads are clocks, but for SRZ.
  return instruction->operand_count > 1 && !text_starts_with(instruction->operands[1], "SR_");
}

// "[R1+0x10]", "[R0+-0x8]", "[UR4]".
static void read_access(const SassInstruction *instruction, SassStatement *statement) {
  uint32_t at = statement->action == SASS_LOADS, bases = 0;
  if (instruction->operand_count < 2)
    return;
  FrameAccess access = {.is_last_use = text_find(instruction->opcode, ".LU")};
  access.size = text_find(instruction->opcode, ".128")                                             ? 16
                : text_find(instruction->opcode, ".64")                                            ? 8
                : text_find(instruction->opcode, ".U16") || text_find(instruction->opcode, ".S16") ? 2
                : text_find(instruction->opcode, ".U8") || text_find(instruction->opcode, ".S8")   ? 1
                                                                                                   : 4;
  for (uint32_t i = 0; i < instruction->register_count; i++) {
    const SassRegister *reg = &instruction->registers[i];
    if (reg->in_brackets && !reg->is_constant && !reg->space.length)
      access.base = FIRST_UNIT[reg->file] + reg->number, bases++;
  }
  access.base = bases == 1 ? access.base : NO_ID;
  Text address = instruction->operands[at];
  int64_t offset = 0;
  while (eat_through(&address, "+") && !take_signed(&address, &offset))
    ;
  access.offset = (int32_t)offset;
  statement->access = access;
}

// "`(.L_x_3)", "LBB2" or "0x1f0". After a register it is only the base of an address.
static Target read_target(const SassInstruction *instruction) {
  Target target = {0};
  if (!instruction->operand_count)
    return target;
  Text text = instruction->operands[instruction->operand_count - 1];
  const SassRegister *last =
      instruction->register_count ? &instruction->registers[instruction->register_count - 1] : NULL;
  if (last && last->operand == instruction->operand_count - 1)
    return target;
  target.has_address = eat(&text, "0x") && take_hexadecimal(&text, &target.address);
  if (!target.has_address) {
    eat(&text, "`(");
    target.name = take_symbol(&text);
  }
  return target;
}

// "P2R R0, PR, RZ, 0x5" reads P0 and P2, and R2P writes them likewise.
static void mention_masked(SassCode *code, const SassInstruction *instruction, uint32_t def_flags) {
  Text last = instruction->operands[instruction->operand_count - 1];
  int64_t mask;
  bool is_exact = take_signed(&last, &mask), writes = opcode_is(instruction, "R2P UR2UP");
  SassRegister reg = {instruction->operands[!writes], .file = opcode_is(instruction, "U*") ? SASS_UP : SASS_P,
                      .width = 1};
  for (; reg.number < 7; reg.number++)
    if (!is_exact || mask >> reg.number & 1)
      mention(code, &reg, !writes ? 0 : is_exact ? def_flags : def_flags | OPERAND_PARTIAL);
}

// A write under a predicate may leave the old value, which so stays live.
static void mention_operands(SassCode *code, const SassInstruction *instruction, SassStatement *statement) {
  bool is_certain = !statement->is_conditional && statement->action != SASS_UNKNOWN;
  uint32_t def_flags = OPERAND_DEF | (is_certain ? 0 : OPERAND_PARTIAL);
  const SassRegister *copied =
      statement->action == SASS_MOVES && is_certain ? copied_register(instruction) : NULL;
  if (copied)
    statement->kinds |= INSTRUCTION_COPY;
  for (uint32_t i = 0; i < instruction->register_count; i++) {
    const SassRegister *reg = &instruction->registers[i];
    bool is_data = statement->access.size && !reg->in_brackets && reg->file == SASS_R;
    uint32_t moved = is_data || (copied && (reg == copied || i == 0)) ? OPERAND_MOVED : 0;
    if (reg->written)
      mention(code, reg, def_flags | moved);
    if (reg->read)
      mention(code, reg, moved);
  }
  if (instruction->operand_count > 2 && opcode_is(instruction, "P2R R2P UP2UR UR2UP"))
    mention_masked(code, instruction, def_flags);
}

// Some have their condition among their operands: "BRA.U !UP0, LBB1", "BRA.DIV UR4, LBB1".
static bool has_condition(const SassInstruction *instruction) {
  for (uint32_t i = 0; i < instruction->register_count; i++) {
    const SassRegister *reg = &instruction->registers[i];
    if ((reg->file == SASS_P || reg->file == SASS_UP) && !(reg->is_constant && is_bare(instruction, reg)))
      return true;
  }
  return text_find(instruction->opcode, ".DIV") || text_find(instruction->opcode, ".CONV");
}

static void note_group_limit(SassCode *code, const SassInstruction *instruction) {
  Text last = instruction->operands[instruction->operand_count - 1];
  uint32_t *limit = &code->figures->values[NVIDIA_GROUP_LIMIT];
  int64_t asked;
  if (take_signed(&last, &asked) && asked > 0 && asked <= 256 && (*limit == NO_ID || asked > *limit))
    *limit = (uint32_t)MIN(asked, END_UNIT[SASS_R]);
}

bool read_sass_statement(SassCode *code, SassOpcodes *opcodes, SassStatement *statement) {
  static const uint32_t KINDS[SASS_EXITS + 1] = {[SASS_LOADS] = INSTRUCTION_LOAD,
                                                 [SASS_STORES] = INSTRUCTION_STORE,
                                                 [SASS_UPDATES] = INSTRUCTION_LOAD | INSTRUCTION_STORE};
  Guard guard;
  SassInstruction instruction;
  if (!parse_sass_instruction(statement->text, &guard, &instruction))
    return false;
  SassAction action = statement->action = find_sass_roles(opcodes, &instruction);
  statement->opcode = instruction.opcode;
  statement->kinds = KINDS[action];
  statement->first_mention = code->mentions.count;
  statement->is_conditional = guard.reg.text.length && (guard.is_negated || !guard.reg.is_constant);
  guard.reg.width = statement->is_conditional;
  mention(code, &guard.reg, 0);
  if (action == SASS_MOVES && !statement->is_conditional && is_constant(&instruction))
    statement->kinds |= INSTRUCTION_CONSTANT;
  if ((action == SASS_LOADS || action == SASS_STORES) && opcode_is(&instruction, "LDL STL"))
    read_access(&instruction, statement);
  if (action >= SASS_BRANCHES) {
    statement->is_conditional |= has_condition(&instruction);
    statement->target = read_target(&instruction);
  }
  if (instruction.operand_count && text_starts_with(instruction.opcode, "USETMAXREG"))
    note_group_limit(code, &instruction);
  mention_operands(code, &instruction, statement);
  // The stack pointer keeps its register to the end, also in a kernel without a stack.
  if (action == SASS_EXITS)
    PUSH(code->arena, code->mentions,
         (SassMention){{statement->text.start, 0}, STACK_POINTER, OPERAND_IMPLICIT});
  statement->mention_count = code->mentions.count - statement->first_mention;
  return true;
}
