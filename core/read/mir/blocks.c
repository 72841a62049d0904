#include "read/mir/blocks.h"

#include "ir/limits.h"
#include "read/mir/problems.h"
#include "read/mir/symbols.h"

void close_bundle(Code *code) {
  if (code->open_bundle.line)
    report(code->reader, FAULT_STRUCTURE, code->open_bundle, "this bundle has no '}'");
  code->open_bundle = (Position){0};
}

static void add_block(Code *code, uint32_t number, Text label, Position position) {
  Reader *reader = code->reader;
  close_bundle(code);
  if (reader->function->blocks.count == MOST_BLOCKS)
    refuse_beyond_limit(reader, position, "blocks", MOST_BLOCKS);
  builder_add_block(&reader->builder, numbered_name(reader->arena, "bb.", number), label, position);
  PUSH(reader->arena, reader->details->block_numbers, number);
  PUSH(reader->scratch, reader->block_facts, (BlockFacts){0});
}

Id current_block(Code *code, const char *at) {
  Reader *reader = code->reader;
  if (reader->function->blocks.count == 0) {
    Position position = position_at(code, at);
    if (reader->body->form != FORM_BARE)
      report(reader, FAULT_STRUCTURE, position, "expected a block's label, such as 'bb.0:', before this");
    reader->has_unlabelled_block = true;
    add_block(code, 0, (Text){0}, position);
  }
  return reader->function->blocks.count - 1;
}

static Text printed_label(Arena *arena, const Statement *label) {
  Text attribute = label->attributes, name = label->name;
  if (!name.length && eat(&attribute, "%ir-block."))
    name = eat_char(&attribute, '"') ? take_until(&attribute, '"') : trim(take_until(&attribute, ','));
  if (!name.length || first_char(name) == '.')
    return name;
  return text_of(
      format_string(arena, is_digit(*name.start) ? " (%%ir-block.%.*s)" : ".%.*s", TEXT_ARGS(name)));
}

void read_label(Code *code, const Statement *label, Position position) {
  Reader *reader = code->reader;
  if (label->number == UINT32_MAX)
    report(reader, FAULT_STRUCTURE, position, "this block's number does not fit in 32 bits");
  if (numbering_get(&reader->block_by_number, label->number) != NO_ID)
    report(reader, FAULT_REPEATED_BLOCK, position, "there is already a block bb.%u", label->number);
  else
    numbering_set(&reader->block_by_number, label->number, reader->function->blocks.count);
  add_block(code, label->number, printed_label(reader->arena, label), position);
}
