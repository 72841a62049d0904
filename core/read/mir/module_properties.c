#include "read/mir/module_properties.h"

#include "support/buffer.h"
#include "support/scan.h"

static Position position_of(ModuleLine line) {
  return (Position){line.number, 1};
}

static void add_if_stated(FunctionBuilder *builder, const char *key, Text value, ModuleLine line) {
  if (value.length)
    builder_add_property(builder, text_of(key), value, position_of(line));
}

// Takes the next string, wherever it starts.
static Text take_string(Arena *arena, Text *text) {
  eat_through(text, "\"");
  Text value = ir_string(arena, *text);
  take_until(text, '"');
  eat_char(text, '"');
  return value;
}

// Each is "key"="value", or "key" alone.
static void add_string_attributes(FunctionBuilder *builder, Text attributes, ModuleLine line) {
  while (text_has(attributes, '"')) {
    Text key = take_string(builder->arena, &attributes);
    skip_blanks(&attributes);
    Text value = eat_char(&attributes, '=') ? take_string(builder->arena, &attributes) : (Text){0};
    builder_add_property(builder, key, value, position_of(line));
  }
}

// Parameters have string attributes of their own.
static Text after_parameters(Text definition) {
  eat_through(&definition, "@");
  for (uint32_t depth = 0; definition.length;) {
    char c = *take(&definition, 1).start;
    if (c == '"' && !eat_through(&definition, "\""))
      break;
    depth += c == '(';
    if (c == ')' && --depth == 0)
      break;
  }
  return definition;
}

// Empty for C's, which IR does not spell out.
static Text calling_convention(Text definition) {
  for (Text head = take_until(&definition, '@'); head.length; skip_blanks(&head)) {
    Text word = take_while(&head, is_not_blank);
    if (text_ends_with(word, "cc") || text_ends_with(word, "_pcs") ||
        is_listed(word, "amdgpu_* ptx_* spir_*"))
      return word;
  }
  return (Text){0};
}

// "64,1,1" from "!{i32 64, i32 1, i32 1}".
static Text numbers_in(Arena *arena, Text node) {
  Buffer numbers = {.arena = arena};
  while (eat_through(&node, "i") && eat_through(&node, " ")) {
    put(&numbers, numbers.length ? "," : "");
    put_text(&numbers, take_while(&node, is_digit));
  }
  return buffer_text(&numbers);
}

static void add_definition(FunctionBuilder *builder, const Module *module) {
  Attributes attributes = function_attributes(module, builder->function->name);
  if (!attributes.own.text.length)
    return;
  Text tail = after_parameters(attributes.own.text);
  add_string_attributes(builder, tail, attributes.own);
  add_string_attributes(builder, attributes.group.text, attributes.group);
  builder_add_property(builder, text_of("calling-convention"), calling_convention(attributes.own.text),
                       position_of(attributes.own));
  // A kernel's parameter in LDS points to some that is given at launch.
  if (text_find(text_between(attributes.own.text.start, tail.start), "addrspace(3)"))
    add_if_stated(builder, "external-lds", text_of("true"), attributes.own);
  ModuleLine size = numbered_line(module, node_field(tail, "!reqd_work_group_size "));
  add_if_stated(builder, "reqd_work_group_size", numbers_in(builder->arena, size.text), size);
}

// A module that was linked with libraries names their compilers too.
static void add_producers(FunctionBuilder *builder, const Module *module) {
  enum { MOST_PRODUCERS = 16 };
  Text list = module->idents.text.length ? module->idents.text : module->compile_units.text;
  eat_through(&list, "{");
  for (int count = 0; count < MOST_PRODUCERS && (skip_blanks(&list), list.length); count++) {
    ModuleLine node = numbered_line(module, take_until(&list, ','));
    add_if_stated(builder, "producer",
                  node_field(node.text, module->idents.text.length ? "{!" : "producer: "), node);
    eat_char(&list, ',');
  }
}

void add_module_properties(FunctionBuilder *builder, const Module *module) {
  add_definition(builder, module);
  add_producers(builder, module);
  add_if_stated(builder, "triple", module->triple.text, module->triple);
  add_if_stated(builder, "source_filename", module->source_filename.text, module->source_filename);
  if (module->external_lds.text.length)
    add_if_stated(builder, "external-lds", text_of("true"), module->external_lds);
}
