#include "read/mir/registers.h"

#include "read/mir/physicals.h"
#include "read/mir/problems.h"

enum { BITS_PER_LANE = 16, ONE_DWORD = 3 };

static Position operand_position(const Function *function, const Operand *operand) {
  const Instruction *instruction = &function->instructions.items[operand->instruction];
  Position position = instruction->position;
  position.column += (uint32_t)(operand->text.start - instruction->text.start);
  return position;
}

// Leaves each operand's `lanes` as its subregister's, or none.
static void read_subregisters(Reader *reader) {
  Function *function = reader->function;
  const RegisterFile *file = function->machine->registers;
  for (Id i = 0; i < reader->operands.count; i++) {
    Operand *operand = &reader->operands.items[i];
    if (operand->subregister.length == 0)
      continue;
    Symbol *symbol = &reader->symbols.items[operand->reg];
    // Without a description a register is one lane, and the rest of its value lives on.
    Subregister part = {.partial = true};
    RegisterClass class = file ? file->find_class(symbol->class_name) : (RegisterClass){0};
    if (file && (file->is_complete || class.lanes))
      part = file->find_subregister(operand->subregister, &class);
    operand->lanes = part.lanes;
    operand->flags |= part.partial && operand->flags & OPERAND_DEF ? OPERAND_PARTIAL : 0;
    symbol->named_lanes |= part.lanes;
    if (!part.lanes && !part.partial)
      report(reader, FAULT_SUBREGISTER, operand_position(function, operand), "%s has no subregister '%.*s'",
             function->machine->title, TEXT_ARGS(operand->subregister));
  }
}

// Without a class, a register is as wide as its subregisters show: wider than any one of them.
static Lanes guess_lanes(Lanes named) {
  if (named <= ONE_DWORD)
    return named == ONE_DWORD ? first_lanes(4) : ONE_DWORD;
  uint32_t dwords = (uint32_t)(MOST_LANES + 1 - __builtin_clzll(named)) / 2;
  return first_lanes(2 * dwords + (named == first_lanes(2 * dwords) ? 2 : 0));
}

static void size_register(Reader *reader, Symbol *symbol, Register *reg) {
  const Machine *machine = reader->function->machine;
  RegisterClass class = machine->registers->find_class(symbol->class_name);
  reg->bank = class.bank;
  reg->bits = class.bits;
  reg->shares_register = class.shares_register;
  reg->takes_either_bank = class.takes_either_bank;
  symbol->implied = class.implied;
  if (class.lanes) {
    reg->lanes = class.lanes;
    reg->lane_kind = class.lane_kind;
    return;
  }
  if (!machine->registers->is_complete)
    return;
  // GlobalISel: what stands for the class is a bank, or nothing.
  if (class.bank != BANK_REG)
    reg->class_name = (Text){0};
  else if (symbol->class_name.length && reader->body->form == FORM_YAML)
    report(reader, FAULT_UNKNOWN_CLASS, symbol->class_position, "%s has no register class '%.*s'",
           machine->title, TEXT_ARGS(symbol->class_name));
  reg->bits = machine->registers->type_bits(symbol->type);
  if (text_is(symbol->class_name, "vcc"))
    reg->bits = reader->function->wave_size ? reader->function->wave_size : 64;
  if (reg->bits == 0)
    reg->bank = BANK_REG;
  reg->lanes = reg->bits ? first_lanes((reg->bits + 31) / 32 * 2) : guess_lanes(symbol->named_lanes);
  if (reg->bank != BANK_REG && reg->bits > MOST_LANES * BITS_PER_LANE)
    report_name(reader, WARNING_TOO_WIDE, symbol->position, "only the first 1024 bits are counted of",
                symbol->name);
}

// Whether a register may have got its value in code that the text does not have.
static bool lacks_code_before_end(const Reader *reader) {
  return reader->body->form == FORM_BARE || reader->problems[WARNING_ELISION].count ||
         reader->function->lost_lines;
}

static void add_virtual(Reader *reader, Symbol *symbol) {
  Function *function = reader->function;
  Register reg = {.name = symbol->name,
                  .class_name = symbol->class_name,
                  .lanes = 1,
                  .bank = BANK_REG,
                  .starts_empty = !lacks_code_before_end(reader),
                  .type = symbol->type};
  if (function->machine->registers)
    size_register(reader, symbol, &reg);
  symbol->analysed = true;
  symbol->bank = reg.bank;
  symbol->reg = builder_add_register(&reader->builder, reg);
  if (!symbol->in_rows)
    return;
  if (reg.bank == BANK_REG &&
      (function->machine->registers || (!symbol->class_name.length && !symbol->type.length)))
    report_name(reader, NOTE_UNKNOWN_CLASS, symbol->position,
                "a register whose class is unknown counts as one, under 'reg':", symbol->name);
  if (symbol->first_read.line && !symbol->def_count && !symbol->live_in)
    report_name(reader, WARNING_NO_DEF, symbol->first_read,
                "a register with no def in the input is taken to have a value from the start:", symbol->name);
}

static void check_def(Reader *reader, const Operand *operand, Symbol *symbol) {
  Function *function = reader->function;
  const char *fault = operand->subregister.length ? "is defined through a subregister"
                      : symbol->seen_def          ? "has a second def"
                                                  : NULL;
  symbol->seen_def = true;
  if (fault && !function->not_ssa.reason)
    note_violation(&function->not_ssa,
                   format_string(reader->arena, "%.*s %s", TEXT_ARGS(symbol->name), fault),
                   operand_position(function, operand));
}

static Operand settle_virtual(Reader *reader, Operand operand) {
  Symbol *symbol = &reader->symbols.items[operand.reg];
  Lanes whole = reader->function->registers.items[symbol->reg].lanes;
  if (operand.lanes & ~whole && reader->function->machine->registers->is_complete)
    report(reader, FAULT_SUBREGISTER, operand_position(reader->function, &operand),
           "%.*s has no %.*s, since it is a %.*s", TEXT_ARGS(symbol->name), TEXT_ARGS(operand.subregister),
           TEXT_ARGS(symbol->class_name.length ? symbol->class_name : symbol->type));
  if (!operand.lanes || operand.lanes & ~whole)
    operand.lanes = whole;
  if (operand.flags & OPERAND_DEF)
    check_def(reader, &operand, symbol);
  operand.reg = symbol->reg;
  return operand;
}

void add_operands_of(Reader *reader, Operand mention) {
  const Symbol *symbol = &reader->symbols.items[mention.reg];
  if (!symbol->physical)
    builder_add_operand(&reader->builder, settle_virtual(reader, mention));
  for (uint32_t part = 0; symbol->analysed && part < symbol->range.count; part++) {
    mention.lanes = symbol->range.lanes;
    mention.reg = physical_member(reader, symbol, part);
    if (mention.reg != NO_ID)
      builder_add_operand(&reader->builder, mention);
  }
}

void settle_registers(Reader *reader) {
  bool has_virtual[BANK_COUNT] = {0};
  read_subregisters(reader);
  // The virtual ones come first and in the order of mention, which is how LLVM numbers them.
  for (Id i = 0; i < reader->symbols.count; i++) {
    Symbol *symbol = &reader->symbols.items[i];
    if (!symbol->physical) {
      add_virtual(reader, symbol);
      has_virtual[symbol->bank] |= symbol->in_rows;
    }
  }
  settle_physicals(reader, has_virtual);
}
