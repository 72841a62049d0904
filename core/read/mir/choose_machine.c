#include "read/mir/choose_machine.h"

// A machine shows in the first few names, or not at all.
enum { MOST_CLUES = 200 };

static Text without_sign(Text name) {
  eat_char(&name, first_char(name));
  return name;
}

// Before LLVM 7 physical registers had a "%" too, and virtual ones had no names.
static void find_old_physicals(Reader *reader) {
  bool old = reader->percent_physical;
  for (Id i = 0; i < reader->symbols.count; i++) {
    const Symbol *symbol = &reader->symbols.items[i];
    if (symbol->physical)
      return;
    old |= !symbol->class_name.length && is_letter(char_at(symbol->name, 1)) &&
           is_listed(without_sign(symbol->name), "exec EXEC eflags EFLAGS nzcv cpsr");
  }
  for (Id i = 0; old && i < reader->symbols.count; i++) {
    Symbol *symbol = &reader->symbols.items[i];
    symbol->physical = is_letter(char_at(symbol->name, 1)) && !symbol->class_name.length &&
                       !text_starts_with(symbol->name, "%vreg");
  }
}

static const Machine *suggested_machine(const Reader *reader) {
  const Function *function = reader->function;
  const Machine *machine = unknown_machine();
  for (Id i = 0; i < MIN(reader->symbols.count, MOST_CLUES) && !is_known_machine(machine); i++) {
    const Symbol *symbol = &reader->symbols.items[i];
    machine = symbol->physical ? machine_suggested_by(CLUE_PHYSICAL, without_sign(symbol->name))
                               : machine_suggested_by(CLUE_CLASS, symbol->class_name);
  }
  for (Id i = 0; i < MIN(function->instructions.count, MOST_CLUES) && !is_known_machine(machine); i++)
    machine = machine_suggested_by(CLUE_OPCODE, function->instructions.items[i].opcode);
  for (Id i = 0; i < MIN(reader->operands.count, MOST_CLUES) && !is_known_machine(machine); i++)
    machine = machine_suggested_by(CLUE_SUBREGISTER, reader->operands.items[i].subregister);
  return machine;
}

static uint32_t shown_wave_size(const Reader *reader) {
  const Function *function = reader->function;
  uint32_t size = 0;
  for (Id i = 0; i < function->instructions.count && !size; i++) {
    const Draft *draft = &reader->drafts.items[i];
    for (uint32_t k = 0; k < draft->operand_count && !size; k++) {
      const Operand *operand = &reader->operands.items[draft->first_operand + k];
      const Symbol *symbol = &reader->symbols.items[operand->reg];
      if (operand->subregister.length == 0)
        size = function->machine->shown_wave_size(&(WaveClue){function->instructions.items[i].opcode,
                                                              symbol->name, symbol->class_name, k == 0,
                                                              operand->flags & OPERAND_DEF});
    }
  }
  return size;
}

void choose_machine(Reader *reader, ReadOptions options) {
  Function *function = reader->function;
  const MirBody *body = reader->body;
  find_old_physicals(reader);

  Attributes attributes = function_attributes(body->module, function->name);
  Hints own = {0};
  gather_hints(&own, attributes.group.text);
  gather_hints(&own, attributes.own.text);
  Text triple = options.triple;
  if (!triple.length && body->module && !text_starts_with(body->module->triple.text, "unknown"))
    triple = body->module->triple.text;
  // The text around a function may be about another, so the code has the last word over it.
  const Machine *suggested = triple.length ? unknown_machine() : suggested_machine(reader);
  const Machine *hinted = machine_of_triple(body->hints->triple);
  bool doubts_hints =
      is_known_machine(suggested) && body->hints->triple.length && has_waves(suggested) != has_waves(hinted);
  if (!triple.length && !doubts_hints)
    triple = body->hints->triple;

  const Machine *machine = function->machine = triple.length ? machine_of_triple(triple) : suggested;
  function->target =
      has_waves(machine) || !triple.length ? text_of(machine->name) : triple_architecture(triple);
  bool fits_cpu = !doubts_hints && (has_waves(machine) || !text_starts_with(body->hints->cpu, "gfx"));
  function->cpu = own.cpu.length || !fits_cpu ? own.cpu : body->hints->cpu;
  reader->triple = triple;
  if (!function->cpu.length && machine->cpu_of_triple)
    function->cpu = machine->cpu_of_triple(reader->arena, triple);
  if (!has_waves(machine))
    return;
  function->wave_size = own.wave_size ? own.wave_size : body->hints->wave_size;
  if (!function->wave_size)
    function->wave_size = shown_wave_size(reader);
}
