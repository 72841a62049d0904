// Parses an instruction's text once more, and prints it part by part.
#include "llvm/print/instruction.h"

#include "read/mir/details.h"
#include "read/mir/instruction.h"
#include "support/map.h"
#include "target/amdgpu/registers.h"
#include "llvm/print/spelling.h"

struct LlvmPrinter {
  const Function *function;
  const bool *dead_defs;
  bool *has_def; // For each register.
  NumberMap block_by_number, stack_by_id;
  NumberMap live_in_lanes; // By physical_key.
  NameMap live_in_names;   // Those that are in no bank.
  InstructionSyntax syntax;

  // Within the instruction that is being printed.
  uint32_t next_mention;
  Id next_operand;
  bool is_asm;
  Text variable; // The metadata of a debug instruction's variable.
};

static uint64_t physical_key(PhysicalRange range, uint32_t part) {
  return (uint64_t)(range.first + part) * BANK_COUNT + range.bank;
}

static Text without_half(Text name) {
  name.length -= text_ends_with(name, "_lo") || text_ends_with(name, "_hi") ? 3 : 0;
  return name;
}

enum { NAMED_ITSELF, NAMED_BY_HALF };

static void add_live_in(LlvmPrinter *printer, Text name) {
  PhysicalRange range = amdgpu_physical(name);
  for (uint32_t part = 0; part < range.count; part++) {
    Id known = number_map_get(&printer->live_in_lanes, physical_key(range, part));
    number_map_set(&printer->live_in_lanes, physical_key(range, part),
                   (Id)range.lanes | (known == NO_ID ? 0 : known));
  }
  if (range.count)
    return;
  if (name_map_get(&printer->live_in_names, without_half(name)) == NO_ID)
    name_map_set(&printer->live_in_names, without_half(name), NAMED_BY_HALF);
  name_map_set(&printer->live_in_names, name, NAMED_ITSELF);
}

static bool overlaps_live_in(const LlvmPrinter *printer, Text name) {
  take(&name, 1);
  PhysicalRange range = amdgpu_physical(name);
  for (uint32_t part = 0; part < range.count; part++) {
    Id lanes = number_map_get(&printer->live_in_lanes, physical_key(range, part));
    if (lanes != NO_ID && lanes & range.lanes)
      return true;
  }
  return name_map_get(&printer->live_in_names, name) != NO_ID ||
         name_map_get(&printer->live_in_names, without_half(name)) == NAMED_ITSELF;
}

LlvmPrinter *llvm_printer_new(Arena *arena, const Function *function, const bool *dead_defs) {
  LlvmPrinter *printer = NEW(arena, LlvmPrinter);
  *printer = (LlvmPrinter){.function = function,
                           .dead_defs = dead_defs,
                           .has_def = NEW_ARRAY(arena, bool, function->registers.count),
                           .block_by_number = {.arena = arena},
                           .stack_by_id = {.arena = arena},
                           .live_in_lanes = {.arena = arena},
                           .live_in_names = name_map(arena),
                           .syntax = {.arena = arena, .lists_operands = true}};
  for (Id i = 0; i < function->operands.count; i++)
    if (function->operands.items[i].flags & OPERAND_DEF)
      printer->has_def[function->operands.items[i].reg] = true;
  const MirDetails *details = mir_details(function);
  for (Id i = 0; i < details->block_numbers.count; i++)
    if (details->block_numbers.items[i] != i)
      number_map_set(&printer->block_by_number, details->block_numbers.items[i], i);
  for (Id i = 0; i < details->stack_ids.count; i++)
    number_map_set(&printer->stack_by_id, details->stack_ids.items[i], i);
  for (Text list = details->entry_live_ins; eat_through(&list, "$");)
    add_live_in(printer, take_while(&list, is_word_char));
  return printer;
}

void put_llvm_register(Buffer *out, LlvmPrinter *printer, Id reg) {
  const Register *named = &printer->function->registers.items[reg];
  if (named->physical || !is_digit(char_at(named->name, 1))) {
    put_text(out, named->name);
    return;
  }
  put_char(out, '%');
  put_integer(out, reg);
}

static void put_register_flags(Buffer *out, uint32_t flags, bool left_of_equals) {
  if (flags & OPERAND_IMPLICIT)
    put(out, flags & OPERAND_DEF ? "implicit-def " : "implicit ");
  else if (flags & OPERAND_DEF && !left_of_equals)
    put(out, "def ");
  static const struct {
    uint16_t flag;
    char word[15];
  } WORDS[] = {{OPERAND_INTERNAL, "internal "},
               {OPERAND_DEAD, "dead "},
               {MENTION_KILLED, "killed "},
               {OPERAND_UNDEF, "undef "},
               {OPERAND_EARLY_CLOBBER, "early-clobber "},
               {MENTION_RENAMABLE, "renamable "}};
  for (size_t i = 0; i < COUNT_OF(WORDS); i++)
    if (flags & WORDS[i].flag)
      put(out, WORDS[i].word);
}

static void put_virtual(Buffer *out, LlvmPrinter *printer, Id id, bool left_of_equals, bool with_class) {
  const Operand *operand = &printer->function->operands.items[id];
  put_register_flags(out, operand->flags | (printer->dead_defs[id] ? OPERAND_DEAD : 0), left_of_equals);
  put_llvm_register(out, printer, operand->reg);
  if (operand->subregister.length) {
    put_char(out, '.');
    put_text(out, operand->subregister);
  }
  if (with_class || !printer->has_def[operand->reg]) {
    put_char(out, ':');
    put_text(out, printer->function->registers.items[operand->reg].class_name);
  }
}

void put_llvm_operand(Buffer *out, LlvmPrinter *printer, Id operand) {
  put_virtual(out, printer, operand, false, true);
}

static void put_renumbered(Buffer *out, const char *prefix, const NumberMap *map, uint32_t number) {
  Id renumbered = number_map_get(map, number);
  put(out, prefix);
  put_integer(out, renumbered == NO_ID ? number : renumbered);
}

// The operand that the mention gave, if it is a virtual register.
static Id virtual_operand(LlvmPrinter *printer, const Instruction *instruction, const Mention *mention) {
  const Function *function = printer->function;
  for (; printer->next_operand < instruction->first_operand + instruction->operand_count;
       printer->next_operand++) {
    const Operand *operand = &function->operands.items[printer->next_operand];
    if (operand->text.start > mention->text.start)
      break;
    if (operand->text.start == mention->text.start && !function->registers.items[operand->reg].physical)
      return printer->next_operand;
  }
  return NO_ID;
}

static void put_mention(Buffer *out, LlvmPrinter *printer, const Instruction *instruction) {
  bool left_of_equals = printer->next_mention < printer->syntax.parts.def_count;
  const Mention *mention = &printer->syntax.mentions.items[printer->next_mention++];
  if (mention->kind == MENTION_BLOCK) {
    put_renumbered(out, "%bb.", &printer->block_by_number, mention->number);
    return;
  }
  Id operand = mention->kind == MENTION_PHYSICAL ? NO_ID : virtual_operand(printer, instruction, mention);
  if (operand != NO_ID) {
    put_virtual(out, printer, operand, left_of_equals, left_of_equals);
  } else {
    bool loses_kill = mention->flags & MENTION_KILLED && overlaps_live_in(printer, mention->name);
    put_register_flags(out, mention->flags & ~(uint32_t)(loses_kill ? MENTION_KILLED : 0), left_of_equals);
    put_text(out, mention->name);
  }
  // An opcode implies the ties of its explicit operands.
  if (printer->is_asm || mention->flags & OPERAND_IMPLICIT)
    put_text(out, mention->tie);
  const Function *function = printer->function;
  Text type =
      operand == NO_ID ? (Text){0} : function->registers.items[function->operands.items[operand].reg].type;
  if (type.length)
    put_format(out, "(%.*s)", TEXT_ARGS(type));
}

// Without leading zeros, or a comment after it.
static void put_number(Buffer *out, Text text) {
  put(out, eat_char(&text, '-') ? "-" : "");
  while (first_char(text) == '0' && is_digit(char_at(text, 1)))
    take(&text, 1);
  put_text(out, trim_end(take_until(&text, '/')));
}

// "@g+4" becomes "@g + 4", and an offset of 0 goes.
static void put_symbol(Buffer *out, Text text) {
  uint32_t length = text.length;
  while (length && is_digit(text.start[length - 1]))
    length--;
  Text offset = {text.start + length, text.length - length}, symbol = trim_end((Text){text.start, length});
  if (!offset.length || last_char(symbol) != '+') {
    put_text(out, text);
    return;
  }
  put_text(out, trim_end((Text){symbol.start, symbol.length - 1}));
  if (!text_is(offset, "0"))
    put_format(out, " + %.*s", TEXT_ARGS(offset));
}

// A variable or a label goes by its name.
static void put_metadata(Buffer *out, LlvmPrinter *printer, Text text) {
  Text node = metadata_node(mir_details(printer->function)->module, text), name = node_field(node, "name: ");
  bool is_variable = text_find(node, "!DILocalVariable(");
  if (is_variable)
    printer->variable = node;
  if (name.length && (is_variable || text_find(node, "!DILabel(")))
    put_format(out, "%s\"%.*s\"", is_variable ? "!" : "", TEXT_ARGS(name));
  else
    put_text(out, text);
}

static void put_debug_comment(Buffer *out, const LlvmPrinter *printer) {
  const InstructionSyntax *syntax = &printer->syntax;
  if (!syntax->parts.debug_location.length || !mir_details(printer->function)->module)
    return;
  put(out, "; ");
  put_debug_location(out, mir_details(printer->function)->module, syntax->parts.debug_location);
  if (!printer->variable.length)
    return;
  Text line = node_field(printer->variable, "line: ");
  put(out, " line no:");
  put_text(out, line.length ? take_while(&line, is_digit) : text_of("0"));
  if (text_is(syntax->parts.opcode, "DBG_VALUE") && syntax->operands.count > 1 &&
      text_is(syntax->operands.items[1], "0"))
    put(out, " indirect");
}

static void put_other(Buffer *out, LlvmPrinter *printer, Text text) {
  uint32_t id;
  if (is_digit(char_at(text, first_char(text) == '-'))) {
    put_number(out, text);
  } else if (first_char(text) == '!') {
    put_metadata(out, printer, text);
  } else if (text_is(text, "_")) {
    put(out, "$noreg");
  } else if (eat(&text, "%stack.") && take_number(&text, &id)) {
    put_renumbered(out, "%stack.", &printer->stack_by_id, id);
    put_text(out, text);
  } else if (!is_lower(first_char(text)) || !put_register_mask(out, text)) {
    put_symbol(out, text);
  }
}

static bool is_next_mention(const LlvmPrinter *printer, Text operand) {
  return printer->next_mention < printer->syntax.mentions.count &&
         printer->syntax.mentions.items[printer->next_mention].text.start < text_end(operand);
}

static void put_operand(Buffer *out, LlvmPrinter *printer, const Instruction *instruction, Text text) {
  if (!is_next_mention(printer, text))
    put_other(out, printer, text);
  while (is_next_mention(printer, text)) {
    // Target flags may stand before a block.
    Text mention = printer->syntax.mentions.items[printer->next_mention].text;
    put_text(out, text_between(text.start, mention.start));
    text = text_between(text_end(mention), text_end(text));
    put_mention(out, printer, instruction);
  }
}

// After the string and the effects come groups of a descriptor and what it describes.
static void put_asm_operands(Buffer *out, LlvmPrinter *printer, const Instruction *instruction) {
  const Text *operands = printer->syntax.operands.items;
  put_char(out, ' ');
  put_operand(out, printer, instruction, operands[0]);
  put_asm_effects(out, operands[1]);
  uint32_t descriptors = 0, described = 0; // The operands that the latest descriptor still covers.
  bool worded = false;                     // Descriptors are words, so that a number is an immediate.
  for (uint32_t i = 2; i < printer->syntax.operands.count; i++) {
    bool is_number = is_digit(*operands[i].start);
    put(out, ", ");
    if (!described && (is_number ? !worded : is_listed(operands[i], "reg* imm mem:* clobber func:*"))) {
      worded = !is_number;
      described = put_asm_descriptor(out, operands[i], descriptors++);
    } else {
      described -= described != 0;
      put_operand(out, printer, instruction, operands[i]);
    }
  }
}

static void put_operands(Buffer *out, LlvmPrinter *printer, const Instruction *instruction) {
  const InstructionSyntax *syntax = &printer->syntax;
  // A dump has the brackets already.
  if (printer->is_asm && syntax->operands.count > 1 && last_char(syntax->operands.items[0]) != ']') {
    put_asm_operands(out, printer, instruction);
    return;
  }
  for (uint32_t i = 0; i < syntax->operands.count; i++) {
    put(out, i ? ", " : " ");
    put_operand(out, printer, instruction, syntax->operands.items[i]);
  }
}

void put_llvm_instruction(Buffer *out, LlvmPrinter *printer, Id id) {
  const Instruction *instruction = &printer->function->instructions.items[id];
  const struct InstructionParts *parts = &printer->syntax.parts;
  parse_instruction(&printer->syntax, instruction->text, true);
  printer->next_mention = 0;
  printer->variable = (Text){0};
  printer->next_operand = instruction->first_operand;
  printer->is_asm = text_starts_with(parts->opcode, "INLINEASM");
  for (uint32_t i = 0; i < parts->def_count; i++) {
    put_mention(out, printer, instruction);
    put(out, i + 1 < parts->def_count ? ", " : " = ");
  }
  put_instruction_flags(out, parts->flags);
  put_text(out, parts->opcode);
  put_operands(out, printer, instruction);
  put_memory_operands(out, parts->memory_operands);
  put_debug_comment(out, printer);
}
