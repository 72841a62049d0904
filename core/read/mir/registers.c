// Gives each register its bank and lanes, and keeps the operands of those that are analysed.
#include "read/mir/reader.h"

enum { BITS_PER_LANE = 16, ONE_DWORD = 3 };

typedef struct {
  Reader *reader;
  Function *function;
  bool has_virtual[BANK_COUNT];
  PhysicalRange *ranges; // For each symbol, the physical registers that are analysed for it.
  NumberMap parts;       // AMDGPU's 32-bit physical registers, by bank and number.
} Registers;

static Place operand_place(const Function *function, const Operand *operand) {
  const Instruction *instruction = &function->instructions.items[operand->instruction];
  Place place = instruction->place;
  place.column += (uint32_t)(operand->text.start - instruction->text.start);
  return place;
}

// Leaves each operand's `lanes` as its subregister's, or none.
static void read_subregisters(Reader *reader) {
  Function *function = reader->function;
  for (Id i = 0; i < function->operands.count; i++) {
    Operand *operand = &function->operands.items[i];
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

static void add_virtual(Registers *registers, Symbol *symbol) {
  Reader *reader = registers->reader;
  Function *function = registers->function;
  symbol->reg = function->registers.count;
  Register reg = {symbol->name, symbol->class_name, 1, 0, symbol->reg, BANK_REG, false, symbol->type};
  if (function->machine->registers)
    size_register(reader, symbol, &reg);
  PUSH(reader->arena, function->registers, reg);
  if (!symbol->in_rows)
    return;
  registers->has_virtual[reg.bank] = true;
  if (reg.bank == BANK_REG &&
      (function->machine->registers || (!symbol->class_name.length && !symbol->type.length)))
    report_name(reader, NOTE_UNKNOWN_CLASS, symbol->place,
                "a register whose class is unknown counts as one, under 'reg':", symbol->name);
  if (symbol->first_read.line && !symbol->def_count && !symbol->live_in)
    report_name(reader, WARNING_NO_DEF, symbol->first_read,
                "a register with no def in the text is taken to have a value from the start:", symbol->name);
}

static Id add_physical(Registers *registers, Text name, Bank bank) {
  Function *function = registers->function;
  bool sized = bank != BANK_REG;
  PUSH(registers->reader->arena, function->registers,
       (Register){name, {0}, sized ? ONE_DWORD : 1, sized ? 32 : 0, NO_ID, bank, true, {0}});
  return function->registers.count - 1;
}

static Id physical_part(Registers *registers, Bank bank, uint32_t number) {
  uint64_t key = (uint64_t)number * BANK_COUNT + bank;
  Id id = number_map_get(&registers->parts, key);
  if (id == NO_ID) {
    id = add_physical(registers,
                      text_of(format_string(registers->reader->arena, "$%s%u",
                                            bank_name(registers->function->machine, bank), number)),
                      bank);
    number_map_set(&registers->parts, key, id);
  }
  return id;
}

static PhysicalRange analysed_range(Registers *registers, Symbol *symbol) {
  if (registers->function->machine->registers) {
    PhysicalRange range = registers->function->machine->registers->find_physical(
        (Text){symbol->name.start + 1, symbol->name.length - 1});
    return registers->has_virtual[range.bank] ? (PhysicalRange){0} : range;
  }
  if (registers->has_virtual[BANK_REG] || !symbol->in_rows)
    return (PhysicalRange){0};
  symbol->reg = add_physical(registers, symbol->name, BANK_REG);
  if (!registers->reader->problems[NOTE_OVERLAPS].count)
    report(registers->reader, NOTE_OVERLAPS, symbol->place,
           "physical registers are matched by name on this target: overlaps between them are not modelled");
  return (PhysicalRange){1, BANK_REG, 0, 1};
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

static void settle_operands(Registers *registers) {
  Reader *reader = registers->reader;
  Function *function = registers->function;
  // They are rewritten in place unless a tuple makes more of them.
  const Operand *read = function->operands.items;
  bool grows = false;
  for (Id i = 0; i < reader->symbols.count; i++)
    grows |= registers->ranges[i].count > 1;
  if (grows)
    memset(&function->operands, 0, sizeof function->operands);
  function->operands.count = 0;

  for (Id i = 0; i < function->instructions.count; i++) {
    Instruction *instruction = &function->instructions.items[i];
    Id first = function->operands.count;
    for (uint32_t k = 0; k < instruction->operand_count; k++) {
      Operand operand = read[instruction->first_operand + k];
      const Symbol *symbol = &reader->symbols.items[operand.reg];
      PhysicalRange range = registers->ranges[operand.reg];
      if (!symbol->physical)
        PUSH(reader->arena, function->operands, settle_virtual(reader, operand));
      for (uint32_t part = 0; part < range.count; part++) {
        operand.lanes = range.lanes;
        operand.reg =
            range.bank == BANK_REG ? symbol->reg : physical_part(registers, range.bank, range.first + part);
        PUSH(reader->arena, function->operands, operand);
      }
    }
    instruction->first_operand = first;
    instruction->operand_count = function->operands.count - first;
  }
}

void settle_registers(Reader *reader) {
  Registers registers = {.reader = reader,
                         .function = reader->function,
                         .ranges = NEW_ARRAY(reader->scratch, PhysicalRange, reader->symbols.count),
                         .parts = {.arena = reader->scratch}};
  if (reader->function->machine->registers)
    read_subregisters(reader);
  // The virtual ones come first and in the order of mention, which is how LLVM numbers them.
  for (Id i = 0; i < reader->symbols.count; i++)
    if (!reader->symbols.items[i].physical)
      add_virtual(&registers, &reader->symbols.items[i]);
  for (Id i = 0; i < reader->symbols.count; i++)
    if (reader->symbols.items[i].physical)
      registers.ranges[i] = analysed_range(&registers, &reader->symbols.items[i]);
  settle_operands(&registers);
}
