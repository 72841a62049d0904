// From the syntax of an instruction to its entries in the function.
#include "read/mir/code.h"

static void note_access(Code *code, Id id, const Mention *mention, Place place) {
  Symbol *symbol = &code->reader->symbols.items[id];
  symbol->in_rows = true;
  if (!(mention->flags & (OPERAND_DEF | OPERAND_UNDEF)) && !symbol->first_read.line)
    symbol->first_read = place;
  if (mention->flags & OPERAND_DEF)
    symbol->def_count++;
}

static void add_operand(Code *code, const Instruction *instruction, const Mention *mention, Place place) {
  enum { KEPT_FLAGS = MENTION_KILLED - 1 };
  Reader *reader = code->reader;
  Id id = mention_symbol(reader, mention, place);
  if (mention->class_name.length)
    set_class(reader, id, mention->class_name, place);
  if (mention->type.length)
    reader->symbols.items[id].type = mention->type;
  if (!instruction->debug)
    note_access(code, id, mention, place);
  PUSH(reader->arena, code->function->operands,
       (Operand){.reg = id,
                 .instruction = code->function->instructions.count,
                 .incoming = NO_ID,
                 .flags = mention->flags & KEPT_FLAGS,
                 .subregister = mention->subregister,
                 .text = mention->text});
}

static bool is_well_formed_phi(const InstructionSyntax *syntax) {
  const Mention *mentions = syntax->mentions.items;
  if (syntax->parts.def_count != 1 || syntax->mentions.count % 2 == 0 ||
      syntax->parts.other_count > syntax->parts.elided)
    return false;
  for (uint32_t i = 1; i < syntax->mentions.count; i++)
    if ((mentions[i].kind == MENTION_BLOCK) != (i % 2 == 0) || mentions[i].flags & OPERAND_DEF)
      return false;
  return true;
}

static void add_mentions(Code *code, const Instruction *instruction) {
  Reader *reader = code->reader;
  Id value = NO_ID;
  for (uint32_t i = 0; i < code->syntax.mentions.count; i++) {
    const Mention *mention = &code->syntax.mentions.items[i];
    Place place = place_at(code, mention->name.start);
    if (mention->kind == MENTION_BLOCK) {
      PUSH(reader->scratch, reader->references,
           (BlockReference){mention->number, place, instruction->block, code->function->instructions.count,
                            value});
      value = NO_ID;
    } else {
      value = instruction->phi && !(mention->flags & OPERAND_DEF) ? code->function->operands.count : NO_ID;
      add_operand(code, instruction, mention, place);
    }
  }
}

// Old dumps give classes in the comment: "VGPR_32:%vreg2,%vreg1 VReg_64:%vreg0".
static void read_commented_classes(Code *code, Text comment, Place place) {
  for (; comment.length; skip_blanks(&comment)) {
    Text group = take_while(&comment, is_not_blank), class_name = take_while(&group, is_word_char);
    for (char mark = ':'; eat_char(&group, mark) && first_char(group) == '%'; mark = ',') {
      Id id = find_symbol(code->reader, take_until(&group, ','), place);
      if (!code->reader->symbols.items[id].class_name.length)
        set_class(code->reader, id, class_name, place);
    }
  }
}

static SourceLocation source_of(const Code *code) {
  const struct InstructionParts *parts = &code->syntax.parts;
  if (code->reader->body->form != FORM_YAML &&
      (parts->debug_location.length || text_find(parts->comment, "dbg:")))
    return location_in_comment(parts->comment);
  return parts->debug_location.length ? resolve_location(code->reader->body->module, parts->debug_location)
                                      : (SourceLocation){0};
}

void add_instruction(Code *code, bool bundled) {
  Reader *reader = code->reader;
  Function *function = code->function;
  const struct InstructionParts *parts = &code->syntax.parts;
  Instruction instruction = {.text = parts->text,
                             .opcode = parts->opcode,
                             .place = place_at(code, parts->text.start),
                             .source = source_of(code),
                             .access = {.slot = NO_ID},
                             .block = current_block(code, parts->text.start),
                             .first_operand = function->operands.count,
                             .phi = text_is(parts->opcode, "PHI") || text_is(parts->opcode, "G_PHI"),
                             .debug = text_starts_with(parts->opcode, "DBG_")};
  instruction.bundled = bundled && LAST(function->blocks).instruction_count;
  if (instruction.phi && !is_well_formed_phi(&code->syntax))
    report(reader, FAULT_PHI, instruction.place,
           "a PHI takes one def, and then pairs of a register and a block");
  if (instruction.phi && (instruction.bundled || parts->opens_bundle))
    report(reader, FAULT_STRUCTURE, instruction.place, "a PHI cannot be in a bundle");
  reader->percent_physical |= parts->old_syntax;
  // Old dumps end the operands of a variadic instruction so.
  if (parts->elided && !reader->percent_physical)
    report_elision(code, instruction.place);
  if (parts->remarked)
    report(reader, WARNING_REMARK, instruction.place, "the remark after this instruction is skipped");
  add_mentions(code, &instruction);
  if (reader->body->form != FORM_YAML && text_find(parts->comment, ":%"))
    read_commented_classes(code, parts->comment, instruction.place);
  instruction.operand_count = function->operands.count - instruction.first_operand;
  PUSH(reader->arena, function->instructions, instruction);
  LAST(function->blocks).instruction_count++;

  if (parts->opens_bundle && code->open_bundle.line)
    report(reader, FAULT_STRUCTURE, instruction.place, "a bundle cannot be inside another");
  if (parts->opens_bundle)
    code->open_bundle = instruction.place;
}
