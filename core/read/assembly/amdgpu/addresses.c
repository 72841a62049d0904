#include "read/assembly/amdgpu/addresses.h"

// By the calling convention: the stack, frame and base pointers, the return address, and the last word of the
// descriptor through which buffer instructions reach scratch.
enum {
  RETURN_ADDRESS = FIRST_SCALAR + 30,
  STACK_POINTER = FIRST_SCALAR + 32,
  FRAME_REGISTERS = 3,
  SCRATCH_DESCRIPTOR_END = FIRST_SCALAR + 3
};

typedef enum {
  VALUE_UNKNOWN,
  VALUE_NUMBER,
  VALUE_GIVEN,    // What `origin` held when the function was entered, plus the number.
  VALUE_PC,       // The address after an s_getpc, before anything is added to it.
  VALUE_TARGET,   // An address in the code: the symbol's, or else the number.
  VALUE_RESTORED, // From a lane of a VGPR.
} ValueKind;

typedef struct {
  ValueKind kind;
  uint16_t origin;
  uint32_t labels_passed; // When it was set. A number is trusted only up to the next label.
  uint64_t number;
  Text symbol;
} Value;

struct Addresses {
  Value of_unit[UNIT_COUNT];
  Value frame[FRAME_REGISTERS]; // After the prologue. Blocks may follow the epilogue in the text.
  uint32_t labels_passed;
  uint64_t last_pc; // What the latest s_getpc gave.
};

Addresses *addresses_new(Arena *arena) {
  Addresses *addresses = NEW(arena, Addresses);
  for (uint32_t unit = FIRST_SCALAR; unit < ANALYSED_UNITS; unit++)
    addresses->of_unit[unit] = (Value){VALUE_GIVEN, (uint16_t)unit};
  return addresses;
}

void addresses_pass_label(Addresses *addresses) {
  if (!addresses->labels_passed++)
    memcpy(addresses->frame, &addresses->of_unit[STACK_POINTER], sizeof addresses->frame);
}

static bool is_frame_register(uint32_t unit) {
  return unit - STACK_POINTER < FRAME_REGISTERS;
}

static Value value_of(const Addresses *addresses, uint32_t unit) {
  Value value = addresses->of_unit[unit];
  bool is_stale = value.labels_passed != addresses->labels_passed && !is_frame_register(unit);
  return value.kind == VALUE_NUMBER && is_stale ? (Value){0} : value;
}

// The text of an operand is "16", "s4", "callee@rel32@lo+4" or "(.LBB0_3-.Lpost_getpc0)&4294967295".
static Value operand_value(const Addresses *addresses, const OperandList *list, uint32_t position) {
  const NamedRegister *reg = register_at(list, position);
  if (reg)
    return text_starts_with(reg->text, "null") ? (Value){VALUE_NUMBER} : value_of(addresses, reg->unit);
  Text text = position < list->count ? list->operands[position] : (Text){0};
  int64_t number = 0;
  if (take_integer(&text, &number) || (eat(&text, "off") && !is_word_char(first_char(text))))
    return (Value){VALUE_NUMBER, .number = (uint64_t)number};
  text = position < list->count ? list->operands[position] : text;
  while (eat_char(&text, '(')) {
  }
  Text symbol = text_has(text, '@') && first_char(text) != '"' ? take_until(&text, '@') : take_symbol(&text);
  return symbol.length && !is_digit(*symbol.start) ? (Value){VALUE_TARGET, .symbol = symbol} : (Value){0};
}

static Value sum(Value a, Value b) {
  if (a.kind == VALUE_PC && b.kind == VALUE_TARGET)
    return b;
  if (a.kind == VALUE_NUMBER) {
    Value first = a;
    a = b;
    b = first;
  }
  if (b.kind != VALUE_NUMBER || a.kind == VALUE_TARGET)
    return (Value){0};
  // Before linking, the distance to a callee is still 0.
  if (a.kind == VALUE_PC)
    a.kind = a.number && b.number ? VALUE_TARGET : VALUE_UNKNOWN;
  a.number += (uint64_t)(int32_t)b.number;
  return a;
}

static Value result_of(const Addresses *addresses, const Statement *statement, const OperandList *list) {
  Text stem = statement->mnemonic->stem;
  if (statement->action == ACTION_GET_PC)
    return (Value){VALUE_PC, .number = statement->has_address ? statement->address + 4 : 0};
  if (statement->action == ACTION_MOVE) {
    Value value = operand_value(addresses, list, 1);
    if (text_starts_with(stem, "s_movk"))
      value.number = (uint64_t)(int16_t)value.number;
    return value;
  }
  if (statement->action == ACTION_READ_LANE)
    return (Value){VALUE_RESTORED};
  if (first_char(stem) != 's')
    return (Value){0};
  if (text_starts_with(stem, "s_addk_")) {
    Value step = operand_value(addresses, list, 1);
    step.number = (uint64_t)(int16_t)step.number;
    return sum(operand_value(addresses, list, 0), step);
  }
  if (is_listed(stem, "s_add_u32 s_add_i32 s_add_co_u32 s_add_co_i32 s_add_nc_u64"))
    return sum(operand_value(addresses, list, 1), operand_value(addresses, list, 2));
  // The address of a function in another object is loaded from a table.
  Value table = text_starts_with(stem, "s_load_") ? operand_value(addresses, list, 1) : (Value){0};
  return table.symbol.length ? table : (Value){0};
}

static Target relative_target(const Statement *statement, uint64_t distance) {
  uint64_t next = statement->address + MAX(statement->size, 4);
  // s_add_pc counts bytes, and the others words.
  return (Target){.has_address = true,
                  .address = statement->action == ACTION_SET_PC ? next + (uint64_t)(int32_t)distance
                                                                : address_in_words(next, (int64_t)distance)};
}

// The return address comes in s[30:31]. Old compilers fetch it back from a VGPR's lanes into any pair.
static bool is_return_address(const NamedRegister *reg, Value value) {
  return !reg || reg->unit == RETURN_ADDRESS || value.kind == VALUE_RESTORED ||
         (value.kind == VALUE_GIVEN && value.origin == RETURN_ADDRESS);
}

static void find_target(const Addresses *addresses, Code *code, const OperandList *list) {
  Statement *statement = &LAST(code->statements);
  Value value = operand_value(addresses, list, list->count - 1);
  const NamedRegister *reg = register_at(list, list->count - 1);
  Target target = {0};
  if (value.kind == VALUE_TARGET)
    target = (Target){value.symbol, !value.symbol.length, value.number};
  else if (value.kind == VALUE_NUMBER && !reg && statement->has_address)
    target = relative_target(statement, value.number);
  // Of several labels at one address, llvm-objdump may head the code with one and name another here.
  if (target.name.length && !reg && statement->has_address)
    target.has_address =
        encoded_branch_target(split_assembly_line(statement->line->text).comment, &target.address);
  statement->returns = statement->action == ACTION_SET_PC && value.kind != VALUE_TARGET &&
                       !target.has_address && is_return_address(reg, value);
  statement->target = code->targets.count;
  PUSH(code->arena, code->targets, target);
}

static uint8_t bytes_moved(Text stem, const NamedRegister *data) {
  if (text_find(stem, "byte") || (last_char(stem) == '8' && data->count == 1))
    return 1;
  return (uint8_t)(text_find(stem, "short") || text_find(stem, "16") ? 2 : 4 * data->count);
}

static bool is_scratch_buffer(const Addresses *addresses, const Code *code, const OperandList *list) {
  const NamedRegister *descriptor = register_at(list, 2);
  if (!descriptor || descriptor->count != 4)
    return false;
  if (LAST(code->statements).kinds & (INSTRUCTION_SPILL | INSTRUCTION_RELOAD))
    return true;
  // A program makes its own descriptors, but is given that of scratch. Where a fragment begins, any
  // may have been made already, but only scratch is commonly reached without an address.
  Value end = value_of(addresses, descriptor->unit + 3U);
  return end.kind == VALUE_GIVEN && ((end.origin == SCRATCH_DESCRIPTOR_END && code->body->named_by_label) ||
                                     (!code->body->declared && !register_at(list, 1)));
}

static Storage find_scratch(const Addresses *addresses, const Code *code, const OperandList *list) {
  const Statement *statement = &LAST(code->statements);
  bool by_buffer = statement->mnemonic->addresses_buffer;
  uint32_t data_position = !by_buffer && statement->action == ACTION_STORE;
  uint32_t scalar_position = by_buffer ? 3 : 2;
  const NamedRegister *data = register_at(list, data_position), *scalar = register_at(list, scalar_position);
  if (!data || list->count != scalar_position + 1 || (by_buffer && !is_scratch_buffer(addresses, code, list)))
    return (Storage){0};

  Storage storage = {IN_SCRATCH, .size = bytes_moved(statement->mnemonic->stem, data)};
  Value vector = operand_value(addresses, list, !data_position);
  Value base = operand_value(addresses, list, scalar_position);
  if ((base.kind == VALUE_UNKNOWN || base.kind == VALUE_RESTORED) && scalar &&
      is_frame_register(scalar->unit))
    base = (Value){VALUE_GIVEN, scalar->unit};
  storage.base = base.kind == VALUE_GIVEN && is_frame_register(base.origin) ? base.origin : 0;
  storage.is_known = vector.kind == VALUE_NUMBER && (base.kind == VALUE_NUMBER || storage.base);

  Text modifiers = list->operands[scalar_position];
  int64_t offset = 0;
  if (eat_through(&modifiers, "offset:") && !take_integer(&modifiers, &offset))
    storage.is_known = false;
  storage.offset = (int32_t)((uint64_t)offset + vector.number + (by_buffer ? 0 : base.number));
  storage.wave_offset = by_buffer ? (int32_t)base.number : 0;
  return storage;
}

static Storage find_lane(const Addresses *addresses, const Statement *statement, const OperandList *list) {
  enum { MOST_LANES_IN_WAVE = 64 };
  const NamedRegister *vector = register_at(list, statement->action == ACTION_READ_LANE);
  Value lane = operand_value(addresses, list, 2);
  if (!vector || vector->unit >= FIRST_AGPR || lane.kind != VALUE_NUMBER || lane.number >= MOST_LANES_IN_WAVE)
    return (Storage){0};
  return (Storage){IN_LANE, vector->unit, true, BYTES_PER_SLOT_LANE,
                   (int32_t)lane.number * BYTES_PER_SLOT_LANE};
}

void addresses_follow(Addresses *addresses, Code *code, const OperandList *operands) {
  Statement *statement = &LAST(code->statements);
  Action action = statement->action;
  const Mnemonic *mnemonic = statement->mnemonic;
  if (action >= ACTION_CALL && action != ACTION_END)
    find_target(addresses, code, operands);
  else if (action == ACTION_WRITE_LANE || action == ACTION_READ_LANE)
    statement->storage = find_lane(addresses, statement, operands);
  else if ((mnemonic->addresses_scratch || mnemonic->addresses_buffer) &&
           (action == ACTION_LOAD || action == ACTION_STORE))
    statement->storage = find_scratch(addresses, code, operands);
  // A volatile load goes past the caches, and no reload does.
  if (statement->storage.position == IN_SCRATCH && action == ACTION_LOAD &&
      has_modifier(statement->text, "glc sc1 scope:SCOPE_SYS"))
    statement->kinds |= INSTRUCTION_VOLATILE;

  Value result = result_of(addresses, statement, operands);
  if (action == ACTION_GET_PC)
    addresses->last_pc = result.number;
  // A move of a pair moves its second half too.
  const NamedRegister *source = action == ACTION_MOVE ? register_at(operands, 1) : NULL;
  Value second = source && source->count == 2 ? value_of(addresses, source->unit + 1U) : (Value){0};
  const NamedRegister *first_result = register_at(operands, 0);
  const Mention *mentions = mentions_of(code, statement);
  for (uint32_t i = 0; i < statement->mention_count; i++) {
    if (!(mentions[i].flags & OPERAND_DEF))
      continue;
    uint32_t part = first_result && mentions[i].halves == BOTH_HALVES
                        ? (uint32_t)(mentions[i].unit - first_result->unit)
                        : NO_ID;
    Value *value = &addresses->of_unit[mentions[i].unit];
    *value = part == 0 ? result : part == 1 ? second : (Value){0};
    value->labels_passed = addresses->labels_passed;
  }
  if (action == ACTION_BRANCH_IF && !addresses->labels_passed)
    addresses_pass_label(addresses);
  if (action == ACTION_SET_PC && addresses->labels_passed)
    memcpy(&addresses->of_unit[STACK_POINTER], addresses->frame, sizeof addresses->frame);
}

void addresses_relocate(Addresses *addresses, const Code *code, Text type, Text symbol) {
  const Mention *result = code->statements.count ? mentions_of(code, &LAST(code->statements)) : NULL;
  if (!result || !(result->flags & OPERAND_DEF) ||
      !(text_ends_with(type, "_LO") || text_ends_with(type, "64")))
    return;
  Value value = {VALUE_TARGET, .symbol = take_until(&symbol, '+')};
  int64_t addend = 0;
  // A local function goes by its section. The addend also makes up for the way from s_getpc to the literal.
  if (!eat(&value.symbol, ".text.") && text_is(value.symbol, ".text") && eat_char(&symbol, '+') &&
      take_signed(&symbol, &addend))
    value = (Value){VALUE_TARGET,
                    .number = (uint64_t)addend - (LAST(code->statements).address + 4 - addresses->last_pc)};
  addresses->of_unit[result->unit] = value;
}
