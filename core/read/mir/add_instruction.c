#include "read/mir/add_instruction.h"

#include "read/mir/blocks.h"
#include "read/mir/frame.h"
#include "read/mir/memory.h"
#include "read/mir/problems.h"
#include "read/mir/symbols.h"

static void note_access(Code *code, Id id, const Mention *mention, Position position) {
  Symbol *symbol = &code->reader->symbols.items[id];
  symbol->in_rows = true;
  if (!(mention->flags & (OPERAND_DEF | OPERAND_UNDEF)) && !symbol->first_read.line)
    symbol->first_read = position;
  if (mention->flags & OPERAND_DEF)
    symbol->def_count++;
}

// As LLVM prints it, whatever blanks it was written with: "<2 x s32>".
static Text printed_type(Arena *arena, Text type) {
  if (!text_has(type, '<'))
    return type;
  Buffer printed = {.arena = arena};
  for (bool after_word = false; skip_gap(&type), type.length;) {
    Text word = take_while(&type, is_word_char);
    put(&printed, word.length && after_word ? " " : "");
    put_text(&printed, word.length ? word : take(&type, 1));
    after_word = word.length;
  }
  return buffer_text(&printed);
}

static void add_operand(Code *code, const Instruction *instruction, const Mention *mention,
                        Position position) {
  enum { KEPT_FLAGS = MENTION_KILLED - 1 };
  Reader *reader = code->reader;
  Id id = mention_symbol(reader, mention, position);
  if (mention->class_name.length)
    set_class(reader, id, mention->class_name, position);
  if (mention->type.length && !text_equal(mention->type, reader->symbols.items[id].type))
    reader->symbols.items[id].type = printed_type(reader->arena, mention->type);
  if (!instruction->debug)
    note_access(code, id, mention, position);
  PUSH(reader->scratch, reader->operands,
       (Operand){.reg = id,
                 .instruction = reader->drafts.count,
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
    Position position = position_at(code, mention->name.start);
    if (mention->kind == MENTION_BLOCK) {
      PUSH(reader->scratch, reader->references,
           (BlockReference){mention->number, position, instruction->block, reader->drafts.count, value});
      value = NO_ID;
    } else {
      value = instruction->phi && !(mention->flags & OPERAND_DEF) ? reader->operands.count : NO_ID;
      add_operand(code, instruction, mention, position);
    }
  }
}

// Old dumps give classes in the comment: "VGPR_32:%vreg2,%vreg1 VReg_64:%vreg0".
static void read_commented_classes(Code *code, Text comment, Position position) {
  for (; comment.length; skip_blanks(&comment)) {
    Text group = take_while(&comment, is_not_blank), class_name = take_while(&group, is_word_char);
    for (char mark = ':'; eat_char(&group, mark) && first_char(group) == '%'; mark = ',') {
      Id id = find_symbol(code->reader, take_until(&group, ','), position);
      if (!code->reader->symbols.items[id].class_name.length)
        set_class(code->reader, id, class_name, position);
    }
  }
}

static SourceLocation source_of(Code *code) {
  const struct InstructionParts *parts = &code->syntax.parts;
  if (code->reader->body->form != FORM_YAML &&
      (parts->debug_location.length || text_find(parts->comment, "dbg:")))
    return location_in_comment(&code->locations, parts->comment);
  return parts->debug_location.length ? location_of_node(&code->locations, parts->debug_location)
                                      : (SourceLocation){0};
}

// "f" from "@f", "&f" or @"f".
static Text symbol_name(Arena *arena, Text symbol) {
  take(&symbol, symbol.length != 0);
  return eat_char(&symbol, '"') ? ir_string(arena, symbol) : take_while(&symbol, is_dotted_name_char);
}

static void read_memory_operands(Reader *reader, Instruction *instruction, Text list) {
  uint32_t on_stack = 0, elsewhere = 0;
  for (MemoryOperand operand; take_memory_operand(&list, &operand);) {
    uint32_t kinds = (operand.loads ? INSTRUCTION_LOAD : 0) | (operand.stores ? INSTRUCTION_STORE : 0);
    *(operand.stack_object.length ? &on_stack : &elsewhere) |= kinds;
    if (operand.stack_object.length)
      builder_access_slot(&reader->builder, find_stack_object(reader, operand.stack_object), operand.offset,
                          operand.bytes);
  }
  instruction->kinds |= on_stack ? on_stack : elsewhere;
}

static Draft start_draft(Reader *reader, const struct InstructionParts *parts) {
  Draft draft = {.first_operand = reader->operands.count,
                 .stack_object =
                     parts->stack_object.length ? find_stack_object(reader, parts->stack_object) : NO_ID,
                 .in_prologue = parts->flags.length && text_find(parts->flags, "frame-")};
  Text number = parts->number, operands = text_between(text_end(parts->opcode), text_end(parts->text));
  skip_gap(&operands);
  draft.starts_with_number = number.length && number.start == operands.start;
  if (!take_number(&number, &draft.number))
    draft.number = NO_ID;
  return draft;
}

void add_instruction(Code *code, bool bundled) {
  Reader *reader = code->reader;
  const struct InstructionParts *parts = &code->syntax.parts;
  current_block(code, parts->text.start);
  Id id = builder_add_instruction(
      &reader->builder,
      &(Instruction){.text = parts->text,
                     .opcode = parts->opcode,
                     .position = position_at(code, parts->text.start),
                     .source = source_of(code),
                     .kinds = parts->mask.length ? INSTRUCTION_CALL : 0,
                     .callee = parts->mask.length ? symbol_name(reader->arena, parts->symbol) : (Text){0},
                     .mask = parts->mask,
                     .fingerprint = parts->fingerprint,
                     .phi = text_is(parts->opcode, "PHI") || text_is(parts->opcode, "G_PHI"),
                     .debug = text_starts_with(parts->opcode, "DBG_"),
                     .bundled = bundled});
  Instruction *instruction = builder_reopen(&reader->builder, id);
  if (instruction->phi && !is_well_formed_phi(&code->syntax))
    report(reader, FAULT_PHI, instruction->position,
           "a PHI takes one def, and then pairs of a register and a block");
  if (instruction->phi && (instruction->bundled || parts->opens_bundle))
    report(reader, FAULT_STRUCTURE, instruction->position, "a PHI cannot be in a bundle");
  reader->percent_physical |= parts->old_syntax;
  // Old dumps end the operands of a variadic instruction so.
  if (parts->elided && !reader->percent_physical)
    report_elision(reader, instruction->position);
  if (parts->remarked)
    report(reader, WARNING_REMARK, instruction->position, "the remark after this instruction is skipped");
  Draft draft = start_draft(reader, parts);
  read_memory_operands(reader, instruction, parts->memory_operands);
  draft.names_stack_in_memory = instruction->access_count;
  add_mentions(code, instruction);
  if (reader->body->form != FORM_YAML && text_find(parts->comment, ":%"))
    read_commented_classes(code, parts->comment, instruction->position);
  draft.operand_count = reader->operands.count - draft.first_operand;
  PUSH(reader->scratch, reader->drafts, draft);

  if (parts->opens_bundle && code->open_bundle.line)
    report(reader, FAULT_STRUCTURE, instruction->position, "a bundle cannot be inside another");
  if (parts->opens_bundle)
    code->open_bundle = instruction->position;
}
