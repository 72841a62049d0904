#include "read/mir/module.h"

#include "support/buffer.h"
#include "support/scan.h"

Module *module_new(Arena *arena) {
  Module *module = NEW(arena, Module);
  *module =
      (Module){.arena = arena, .definition_by_name = name_map(arena), .numbered_by_key = {.arena = arena}};
  return module;
}

static unsigned hex_value(char digit) {
  return (unsigned)(is_digit(digit) ? digit - '0' : (digit | ' ') - 'a' + 10);
}

// The text is what follows the opening quote. IR escapes a byte as "\5C", and a backslash also as "\\".
static Text string_value(Arena *arena, Text text) {
  Text string = take_until(&text, '"');
  if (!text_has(string, '\\'))
    return string;
  Buffer value = {.arena = arena};
  while (put_text(&value, take_until(&string, '\\')), eat_char(&string, '\\')) {
    if (eat_char(&string, '\\') || string.length < 2) {
      put_char(&value, '\\');
    } else {
      const char *digits = take(&string, 2).start;
      put_char(&value, (char)(hex_value(digits[0]) << 4 | hex_value(digits[1])));
    }
  }
  return buffer_text(&value);
}

static uint64_t key_of(char sign, uint32_t number) {
  return (uint64_t)sign << 32 | number;
}

static void add_numbered(Module *module, char sign, Text line) {
  uint32_t number;
  if (!take_number(&line, &number) || !eat(&line, " = "))
    return;
  // A file's name is decoded once here, not for each instruction that comes from it.
  if (eat(&line, "!DIFile(") && eat_through(&line, "filename: \""))
    line = string_value(module->arena, line);
  number_map_set(&module->numbered_by_key, key_of(sign, number), module->numbered.count);
  PUSH(module->arena, module->numbered, line);
}

void module_add_line(Module *module, Text line) {
  if (eat_char(&line, '!')) {
    add_numbered(module, '!', line);
  } else if (eat(&line, "attributes #")) {
    add_numbered(module, '#', line);
  } else if (eat(&line, "target triple") && eat_through(&line, "\"")) {
    module->triple = take_until(&line, '"');
  } else if (eat(&line, "define ") && eat_through(&line, "@")) {
    Text name = eat_char(&line, '"') ? string_value(module->arena, line) : take_until(&line, '(');
    name_map_set(&module->definition_by_name, trim(name), module->definitions.count);
    PUSH(module->arena, module->definitions, line);
  }
}

// The line that the first reference after `marker`, which ends in the reference's sign, leads to.
static Text follow(const Module *module, Text text, const char *marker) {
  uint32_t number;
  if (!module || !eat_through(&text, marker) || !take_number(&text, &number))
    return (Text){0};
  Id found = number_map_get(&module->numbered_by_key, key_of(last_char(text_of(marker)), number));
  return found == NO_ID ? (Text){0} : module->numbered.items[found];
}

Attributes function_attributes(const Module *module, Text name) {
  Id found = module ? name_map_get(&module->definition_by_name, name) : NO_ID;
  if (found == NO_ID)
    return (Attributes){0};
  Text own = module->definitions.items[found];
  return (Attributes){own, follow(module, own, " #")};
}

// No node that LLVM prints needs more to reach its file, and a huge one would be read for every row.
static Text head_of(Text node) {
  enum { MOST_BYTES = 1 << 14 };
  return take(&node, MIN(node.length, MOST_BYTES));
}

Text metadata_node(const Module *module, Text reference) {
  bool is_reference = first_char(reference) == '!' && is_digit(char_at(reference, 1));
  return head_of(is_reference ? follow(module, reference, "!") : reference);
}

Text node_field(Text node, const char *field) {
  if (!eat_through(&node, field))
    return (Text){0};
  return eat_char(&node, '"') ? take_until(&node, '"') : node;
}

static uint32_t field_number(Text node, const char *field) {
  Text value = node_field(node, field);
  uint32_t number;
  take_number(&value, &number);
  return number;
}

SourceLocation resolve_location(const Module *module, Text location) {
  Text node = metadata_node(module, location);
  Text file = follow(module, head_of(follow(module, node, "scope: !")), "file: !");
  return (SourceLocation){file, field_number(node, "line: "), field_number(node, "column: ")};
}

// Takes ":12" off the end.
static bool take_last_number(Text *text, uint32_t *number) {
  uint32_t length = text->length;
  while (is_digit(char_at(*text, length - 1)))
    length--;
  if (length == text->length || char_at(*text, length - 1) != ':')
    return false;
  take_number(&(Text){text->start + length, text->length - length}, number);
  text->length = length - 1;
  return true;
}

SourceLocation location_in_comment(Text comment) {
  eat_through(&comment, "dbg:");
  // What follows is where it was inlined, or the line of a variable.
  const char *end = text_find(comment, " @[");
  if (end || (end = text_find(comment, " line no:")))
    comment = text_between(comment.start, end);
  uint32_t last, before;
  if (!take_last_number(&comment, &last))
    return (SourceLocation){0};
  bool has_column = take_last_number(&comment, &before);
  SourceLocation location = {comment, has_column ? before : last, has_column ? last : 0};
  return location.line ? location : (SourceLocation){0};
}
