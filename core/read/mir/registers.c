// Gives each register its bank and lanes, and makes operands of the mentions of those that are analysed.
#include "read/mir/reader.h"

enum { BITS_PER_LANE = 16, ONE_DWORD = 3 };

static Place operand_place(const Function *function, const Operand *operand) {
  const Instruction *instruction = &function->instructions.items[operand->instruction];
  Place place = instruction->place;
  place.column += (uint32_t)(operand->text.start - instruction->text.start);
  return place;
}

// Leaves each operand's `lanes` as its subregister's, or none.
static void read_subregisters(Reader *reader) {
  Function *function = reader->function;
  for (Id i = 0; i < reader->operands.count; i++) {
    Operand *operand = &reader->operands.items[i];
    if (operand->subregister.length == 0)
      continue;
    operand->lanes = function->machine->registers->find_subregister(operand->subregister);
    reader->symbols.items[operand->reg].named_lanes |= operand->lanes;
    if (!operand->lanes)
      report(reader, FAULT_SUBREGISTER, operand_place(function, operand), "%s has no subregister '%.*s'",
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

static void size_register(Reader *reader, const Symbol *symbol, Register *reg) {
  const Machine *machine = reader->function->machine;
  RegisterClass class = machine->registers->find_class(symbol->class_name);
  reg->bank = class.bank;
  reg->bits = class.bits;
  reg->shares_register = class.shares_register;
  reg->takes_either_bank = class.takes_either_bank;
  if (class.bits) {
    reg->lanes = first_lanes((class.bits + BITS_PER_LANE - 1) / BITS_PER_LANE);
    return;
  }
  // GlobalISel: what stands for the class is a bank, or nothing.
  if (class.bank != BANK_REG)
    reg->class_name = (Text){0};
  else if (symbol->class_name.length && reader->body->form == FORM_YAML)
    report(reader, FAULT_UNKNOWN_CLASS, symbol->class_place, "%s has no register class '%.*s'",
           machine->title, TEXT_ARGS(symbol->class_name));
  reg->bits = machine->registers->type_bits(symbol->type);
  if (text_is(symbol->class_name, "vcc"))
    reg->bits = reader->function->wave_size ? reader->function->wave_size : 64;
  if (reg->bits == 0)
    reg->bank = BANK_REG;
  reg->lanes = reg->bits ? first_lanes((reg->bits + 31) / 32 * 2) : guess_lanes(symbol->named_lanes);
  if (reg->bank != BANK_REG && reg->bits > MOST_LANES * BITS_PER_LANE)
    report_name(reader, WARNING_TOO_WIDE, symbol->place, "only the first 1024 bits are counted of",
                symbol->name);
}

static void add_virtual(Reader *reader, Symbol *symbol) {
  Function *function = reader->function;
  Register reg = {.name = symbol->name,
                  .class_name = symbol->class_name,
                  .lanes = 1,
                  .bank = BANK_REG,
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
    report_name(reader, NOTE_UNKNOWN_CLASS, symbol->place,
                "a register whose class is unknown counts as one, under 'reg':", symbol->name);
  if (symbol->first_read.line && !symbol->def_count && !symbol->live_in)
    report_name(reader, WARNING_NO_DEF, symbol->first_read,
                "a register with no def in the text is taken to have a value from the start:", symbol->name);
}

static Id physical_part(Reader *reader, Bank bank, uint32_t number) {
  uint64_t key = (uint64_t)number * BANK_COUNT + bank;
  Id id = number_map_get(&reader->physical_parts, key);
  if (id == NO_ID) {
    Text name =
        text_of(format_string(reader->scratch, "$%s%u", bank_name(reader->function->machine, bank), number));
    id = builder_physical_register(&reader->builder, name, bank, ONE_DWORD, 32);
    number_map_set(&reader->physical_parts, key, id);
  }
  return id;
}

// A physical register is analysed only in a bank that has no virtual one.
static void add_physical(Reader *reader, Symbol *symbol, const bool *has_virtual) {
  const RegisterFile *file = reader->function->machine->registers;
  symbol->range = file ? file->find_physical((Text){symbol->name.start + 1, symbol->name.length - 1})
                       : (PhysicalRange){1, BANK_REG, 0, symbol->in_rows};
  symbol->bank = symbol->range.bank;
  symbol->analysed = symbol->range.count && !has_virtual[symbol->bank];
  if (!symbol->analysed)
    return;
  if (file) {
    symbol->reg = physical_part(reader, symbol->bank, symbol->range.first);
    for (uint32_t part = 1; part < symbol->range.count; part++)
      physical_part(reader, symbol->bank, symbol->range.first + part);
    return;
  }
  symbol->reg = builder_physical_register(&reader->builder, symbol->name, BANK_REG, 1, 0);
  if (!reader->problems[NOTE_OVERLAPS].count)
    report(reader, NOTE_OVERLAPS, symbol->place,
           "physical registers are matched by name on this target: overlaps between them are not modelled");
}

static void check_def(Reader *reader, const Operand *operand, Symbol *symbol) {
  Function *function = reader->function;
  const char *fault = operand->subregister.length ? "is defined through a subregister"
                      : symbol->seen_def          ? "has a second def"
                                                  : NULL;
  symbol->seen_def = true;
  if (fault && !function->not_ssa.reason)
    object(&function->not_ssa, operand_place(function, operand),
           format_string(reader->arena, "%.*s %s", TEXT_ARGS(symbol->name), fault));
}

static Operand settle_virtual(Reader *reader, Operand operand) {
  Symbol *symbol = &reader->symbols.items[operand.reg];
  Lanes whole = reader->function->registers.items[symbol->reg].lanes;
  if (operand.lanes & ~whole)
    report(reader, FAULT_SUBREGISTER, operand_place(reader->function, &operand),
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
    mention.reg = part ? physical_part(reader, symbol->bank, symbol->range.first + part) : symbol->reg;
    builder_add_operand(&reader->builder, mention);
  }
}

void settle_registers(Reader *reader) {
  bool has_virtual[BANK_COUNT] = {0};
  if (reader->function->machine->registers)
    read_subregisters(reader);
  // The virtual ones come first and in the order of mention, which is how LLVM numbers them.
  for (Id i = 0; i < reader->symbols.count; i++) {
    Symbol *symbol = &reader->symbols.items[i];
    if (!symbol->physical) {
      add_virtual(reader, symbol);
      has_virtual[symbol->bank] |= symbol->in_rows;
    }
  }
  for (Id i = 0; i < reader->symbols.count; i++)
    if (reader->symbols.items[i].physical)
      add_physical(reader, &reader->symbols.items[i], has_virtual);
}
