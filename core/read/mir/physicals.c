#include "read/mir/physicals.h"

#include "read/mir/problems.h"

enum { ONE_DWORD = 3, USUAL_STACK_ALIGNMENT = 16 };

static Text property_value(const Function *function, const char *key) {
  const Property *property = function_property(function, key);
  return property ? property->value : (Text){0};
}

static void describe_frame(const Function *function, Subtarget *subtarget) {
  Text policy = property_value(function, "frame-pointer"),
       alignment = property_value(function, "maxAlignment");
  uint32_t bytes = 0;
  bool has_frame_facts = take_number(&alignment, &bytes), is_variable = false;
  for (Id i = 0; has_frame_facts && i < function->slots.count; i++)
    is_variable |= function->slots.items[i].use == SLOT_PRIVATE && function->slots.items[i].size == 0 &&
                   text_starts_with(function->slots.items[i].name, "%stack");
  bool calls = text_is(property_value(function, "hasCalls"), "true");
  subtarget->needs_frame_pointer = is_listed(policy, calls ? "all reserved non-leaf*" : "all reserved") ||
                                   is_variable || bytes > USUAL_STACK_ALIGNMENT ||
                                   text_is(property_value(function, "isFrameAddressTaken"), "true");
  subtarget->may_keep_frame_pointer = text_is(policy, "non-leaf");
  subtarget->needs_base_pointer = is_variable && bytes > USUAL_STACK_ALIGNMENT;
  subtarget->base_pointer = property_value(function, "stackAlignBaseReg");
  eat_char(&subtarget->base_pointer, '$');
}

static RegisterSet set_of(const PhysicalRange *range) {
  RegisterSet set = 0;
  for (uint32_t i = 0; i < range->count; i++)
    set |= (RegisterSet)1 << range_member(range, i);
  return set;
}

static void find_writes(const Reader *reader, Bank general_bank, Subtarget *subtarget) {
  for (Id id = 0; id < reader->drafts.count; id++) {
    const Draft *draft = &reader->drafts.items[id];
    for (uint32_t i = 0; i < draft->operand_count; i++) {
      const Operand *operand = &reader->operands.items[draft->first_operand + i];
      const PhysicalRange *range = &reader->symbols.items[operand->reg].range;
      if (!(operand->flags & OPERAND_DEF) || range->bank != general_bank)
        continue;
      if (!draft->in_prologue)
        subtarget->written |= set_of(range);
      else if (text_find(reader->function->instructions.items[id].text, "frame-setup"))
        subtarget->set_up |= set_of(range);
    }
  }
}

static RegisterSupply find_supply(const Reader *reader, const RegisterFile *file) {
  const Function *function = reader->function;
  // A function's own attribute comes last, and so overrides the command line.
  Subtarget subtarget = {.triple = reader->triple,
                         .cpu = function->cpu,
                         .features = text_of(format_string(
                             reader->scratch, "%.*s,%.*s", TEXT_ARGS(property_value(function, "mattr")),
                             TEXT_ARGS(property_value(function, "target-features"))))};
  describe_frame(function, &subtarget);
  for (Id i = 0; i < reader->symbols.count; i++) {
    const Symbol *symbol = &reader->symbols.items[i];
    if (symbol->physical && symbol->range.count)
      subtarget.seen[symbol->range.bank] |= set_of(&symbol->range);
    else if (!symbol->physical && symbol->bank != BANK_REG)
      subtarget.seen[symbol->bank] |= symbol->implied;
  }
  find_writes(reader, file->conventions->general_bank, &subtarget);
  return file->conventions->find_supply(&subtarget);
}

static uint64_t member_key(const Symbol *symbol, uint32_t index) {
  return (uint64_t)range_member(&symbol->range, index) * BANK_COUNT + symbol->range.bank;
}

Id physical_member(const Reader *reader, const Symbol *symbol, uint32_t index) {
  return symbol->bank == BANK_REG ? symbol->reg
                                  : number_map_get(&reader->physical_parts, member_key(symbol, index));
}

// One of the machine's registers has the name and the width of the most that the text uses of it.
static void add_member(Reader *reader, Symbol *symbol, uint32_t index) {
  Function *function = reader->function;
  const PhysicalRange *range = &symbol->range;
  uint32_t number = range_member(range, index);
  bool is_cpu = function->machine->registers->conventions;
  if (is_cpu && function->supply.reserved[range->bank] >> number & 1)
    return;
  Id id = physical_member(reader, symbol, index);
  if (id == NO_ID) {
    id = builder_add_register(&reader->builder,
                              (Register){.lanes = is_cpu ? 0 : ONE_DWORD,
                                         .lane_kind = is_cpu ? LANES_ARE_BYTES : LANES_ARE_HALVES,
                                         .bank = range->bank,
                                         .number = number,
                                         .physical = true,
                                         .under_masks = is_cpu});
    number_map_set(&reader->physical_parts, member_key(symbol, index), id);
  }
  Register *reg = &function->registers.items[id];
  reg->lanes |= range->lanes;
  if (range->bits > reg->bits) {
    reg->bits = range->bits;
    reg->name =
        range->stem ? text_of(format_string(reader->arena, "$%s%u", range->stem, number)) : symbol->name;
  }
  symbol->reg = symbol->analysed ? symbol->reg : id;
  symbol->analysed = true;
}

static void add_by_name(Reader *reader, Symbol *symbol) {
  symbol->range = (PhysicalRange){1, BANK_REG, 0, 1};
  symbol->analysed = true;
  symbol->reg = builder_physical_register(&reader->builder, symbol->name, BANK_REG, 1, 0);
  if (!reader->problems[NOTE_OVERLAPS].count)
    report(reader, NOTE_OVERLAPS, symbol->position,
           "physical registers are matched by name on this target: overlaps between them are not modelled");
}

void settle_physicals(Reader *reader, const bool *has_virtual) {
  Function *function = reader->function;
  const RegisterFile *file = function->machine->registers;
  for (Id i = 0; i < reader->symbols.count; i++) {
    Symbol *symbol = &reader->symbols.items[i];
    if (!symbol->physical)
      continue;
    symbol->range = file ? file->find_physical((Text){symbol->name.start + 1, symbol->name.length - 1})
                         : (PhysicalRange){.bank = BANK_REG};
    symbol->bank = symbol->range.bank;
  }
  if (file && file->conventions)
    function->supply = find_supply(reader, file);
  for (Id i = 0; machine_conventions(function->machine) && i < reader->drafts.count; i++)
    function->has_prologue |= reader->drafts.items[i].in_prologue;

  for (Id i = 0; i < reader->symbols.count; i++) {
    Symbol *symbol = &reader->symbols.items[i];
    if (!symbol->physical || has_virtual[symbol->bank])
      continue;
    for (uint32_t index = 0; index < symbol->range.count; index++)
      add_member(reader, symbol, index);
    if (!file && symbol->in_rows)
      add_by_name(reader, symbol);
  }
  for (Id i = 0; i < function->registers.count; i++)
    if (function->registers.items[i].bits == SCALABLE_BITS && function->registers.items[i].physical)
      function->registers.items[i].bits = 0;
}
