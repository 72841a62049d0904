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

// IR escapes a byte as "\5C", and a backslash also as "\\".
Text ir_string(Arena *arena, Text text) {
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

static void add_numbered(Module *module, char sign, Text line, uint32_t line_number) {
  uint32_t number;
  if (!take_number(&line, &number) || !eat(&line, " = "))
    return;
  // A file's name is decoded once here, not for each instruction that comes from it.
  if (eat(&line, "!DIFile(") && eat_through(&line, "filename: \""))
    line = ir_string(module->arena, line);
  number_map_set(&module->numbered_by_key, key_of(sign, number), module->numbered.count);
  PUSH(module->arena, module->numbered, (ModuleLine){line, line_number});
}

static void add_definition(Module *module, ModuleLine line) {
  Text rest = line.text;
  if (!eat_through(&rest, "@"))
    return;
  Text name = eat_char(&rest, '"') ? ir_string(module->arena, rest) : take_until(&rest, '(');
  name_map_set(&module->definition_by_name, trim(name), module->definitions.count);
  PUSH(module->arena, module->definitions, line);
}

static bool is_external_lds(Text variable) {
  return text_find(variable, " = external ") && text_find(variable, " addrspace(3) global [0 x ");
}

void module_add_line(Module *module, Text line, uint32_t number) {
  if (eat_char(&line, '!')) {
    if (eat(&line, "llvm.ident "))
      module->idents = (ModuleLine){line, number};
    else if (eat(&line, "llvm.dbg.cu "))
      module->compile_units = (ModuleLine){line, number};
    else
      add_numbered(module, '!', line, number);
  } else if (eat(&line, "attributes #")) {
    add_numbered(module, '#', line, number);
  } else if (eat(&line, "target triple") && eat_through(&line, "\"")) {
    module->triple = (ModuleLine){take_until(&line, '"'), number};
  } else if (eat(&line, "source_filename") && eat_through(&line, "\"")) {
    module->source_filename = (ModuleLine){ir_string(module->arena, line), number};
  } else if (eat(&line, "define ")) {
    add_definition(module, (ModuleLine){line, number});
  } else if (first_char(line) == '@' && is_external_lds(line)) {
    module->external_lds = (ModuleLine){line, number};
  }
}

ModuleLine numbered_line(const Module *module, Text reference) {
  char sign = first_char(reference);
  uint32_t number;
  if (!module || !sign || !eat_char(&reference, sign) || !take_number(&reference, &number))
    return (ModuleLine){0};
  Id found = number_map_get(&module->numbered_by_key, key_of(sign, number));
  return found == NO_ID ? (ModuleLine){0} : module->numbered.items[found];
}

Attributes function_attributes(const Module *module, Text name) {
  Id found = module ? name_map_get(&module->definition_by_name, name) : NO_ID;
  if (found == NO_ID)
    return (Attributes){0};
  Attributes attributes = {.own = module->definitions.items[found]};
  const char *group = text_find(attributes.own.text, " #");
  if (group)
    attributes.group = numbered_line(module, text_between(group + 1, text_end(attributes.own.text)));
  return attributes;
}

// No node that LLVM prints needs more to reach its file, and a huge one would be read for every row.
static Text head_of(Text node) {
  enum { MOST_BYTES = 1 << 14 };
  return take(&node, MIN(node.length, MOST_BYTES));
}

Text metadata_node(const Module *module, Text reference) {
  bool is_reference = first_char(reference) == '!' && is_digit(char_at(reference, 1));
  return head_of(is_reference ? numbered_line(module, reference).text : reference);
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
  Text scope = head_of(numbered_line(module, node_field(node, "scope: ")).text);
  Text file = numbered_line(module, node_field(scope, "file: ")).text;
  return (SourceLocation){file, field_number(node, "line: "), field_number(node, "column: ")};
}
