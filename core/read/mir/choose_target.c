// Which target a function is for, from what the text says or else from what its code shows.
#include "read/mir/reader.h"
#include "target/amdgpu/registers.h"

// A target shows in the first few names, or not at all.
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

static const Target *suggested_target(const Reader *reader) {
  const Function *function = reader->function;
  const Target *target = NULL;
  for (Id i = 0; i < MIN(reader->symbols.count, MOST_CLUES) && !target; i++) {
    const Symbol *symbol = &reader->symbols.items[i];
    Text word = symbol->physical ? without_sign(symbol->name) : symbol->class_name;
    if (symbol->physical ? amdgpu_physical(word).count : amdgpu_class(word).bank != BANK_REG)
      return amdgpu_target();
    target = word.length ? target_suggested_by(word) : NULL;
  }
  for (Id i = 0; i < MIN(function->instructions.count, MOST_CLUES) && !target; i++)
    target = target_suggested_by(function->instructions.items[i].opcode);
  for (Id i = 0; i < MIN(function->operands.count, MOST_CLUES) && !target; i++)
    if (amdgpu_subregister(function->operands.items[i].subregister))
      return amdgpu_target();
  return target;
}

// Control flow keeps a bit for each lane of the wave.
static uint32_t shown_wave_size(const Reader *reader) {
  const Function *function = reader->function;
  for (Id i = 0; i < function->instructions.count; i++) {
    const Instruction *instruction = &function->instructions.items[i];
    Text opcode = instruction->opcode;
    if (first_char(opcode) != 'S' || instruction->operand_count == 0)
      continue;
    const Symbol *first = &reader->symbols.items[function->operands.items[instruction->first_operand].reg];
    uint32_t bits =
        text_is(opcode, "SI_IF") || text_is(opcode, "SI_LOOP") ? amdgpu_class(first->class_name).bits
        : !text_starts_with(first->name, "$exec")              ? 0
        : text_is(first->name, "$exec_lo") && is_listed(opcode, "S_OR_B32* S_ANDN2_B32* S_MOV_B32_term") ? 32
        : is_listed(opcode, "S_OR_B64* S_ANDN2_B64* S_MOV_B64_term")                                     ? 64
                                                                                                         : 0;
    if (bits == 32 || bits == 64)
      return bits;
  }
  return 0;
}

void choose_target(Reader *reader, ReadOptions options) {
  Function *function = reader->function;
  const FunctionBody *body = reader->body;
  find_old_physicals(reader);

  Attributes attributes = function_attributes(body->module, function->name);
  Hints own = {0};
  gather_hints(&own, attributes.group);
  gather_hints(&own, attributes.own);
  Text triple = options.triple;
  if (!triple.length && body->module && !text_starts_with(body->module->triple, "unknown"))
    triple = body->module->triple;
  // The text around a function may be about another, so the code has the last word over it.
  const Target *suggested = triple.length ? NULL : suggested_target(reader);
  const Target *hinted = target_of_triple(body->hints->triple);
  bool doubts_hints = suggested && suggested != hinted && body->hints->triple.length &&
                      (suggested == amdgpu_target() || hinted == amdgpu_target());
  if (!triple.length && !doubts_hints)
    triple = body->hints->triple;

  reader->target = triple.length ? target_of_triple(triple) : suggested;
  function->amdgpu = reader->target == amdgpu_target();
  function->target = reader->target && (function->amdgpu || !triple.length) ? text_of(reader->target->name)
                                                                            : triple_architecture(triple);
  bool fits_cpu = !doubts_hints && (function->amdgpu || !text_starts_with(body->hints->cpu, "gfx"));
  function->cpu = own.cpu.length || !fits_cpu ? own.cpu : body->hints->cpu;
  if (!function->amdgpu)
    return;
  function->wave_size = own.wave_size ? own.wave_size : body->hints->wave_size;
  if (!function->wave_size)
    function->wave_size = shown_wave_size(reader);
}
