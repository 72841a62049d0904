#include "read/sources/debug_values.h"

#include "support/map.h"
#include "support/scan.h"

typedef struct {
  Arena *arena;
  NumberMap by_node; // Into `names`. A later module's node replaces an earlier one's.
  ARRAY(Text) names;
} VariableNodes;

// !31 = !DILocalVariable(name: "count", …
static void note_node(VariableNodes *nodes, Text line) {
  uint32_t number;
  if (eat_through(&line, "!") && take_number(&line, &number) && eat(&line, " = !DILocalVariable(name: \"")) {
    number_map_set(&nodes->by_node, number, nodes->names.count);
    PUSH(nodes->arena, nodes->names, take_until(&line, '"'));
  }
}

// %570:sreg_64, $noreg, !30, !DIExpression(…), where a dump has !"count" for the node.
static DebugValue read_instruction(const VariableNodes *nodes, Text rest) {
  Text reg = take_until(&rest, ',');
  if (!eat(&rest, ", $noreg, !"))
    return (DebugValue){0};
  reg = take_until(&reg, ':');
  DebugValue value = {.reg = take_until(&reg, '.')};
  uint32_t number;
  if (eat_char(&rest, '"'))
    value.variable = take_until(&rest, '"');
  else if (take_number(&rest, &number) && number_map_get(&nodes->by_node, number) < nodes->names.count)
    value.variable = nodes->names.items[number_map_get(&nodes->by_node, number)];
  return value;
}

// gemm<4, 4>:t <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr5
static DebugValue read_comment(Text rest) {
  const char *arrow = text_find(rest, " <- ");
  if (!arrow)
    return (DebugValue){0};
  DebugValue value = {.variable = text_between(rest.start, arrow), .reg = trim_end(rest)};
  while (eat_through(&value.variable, ":") || eat_through(&value.reg, " "))
    continue;
  return value;
}

// Else the register has only the variable's address, or something that it is computed from.
static bool is_value_itself(Text line) {
  return !text_find(line, "DW_OP_stack_value") && !text_find(line, "DW_OP_plus") &&
         !text_find(line, "DW_OP_deref");
}

DebugValues read_debug_values(Arena *arena, Text input) {
  DebugValues values = {0};
  if (!text_find(input, "DEBUG_VALUE: ") && !text_find(input, "DBG_VALUE "))
    return values;
  VariableNodes nodes = {arena, {.arena = arena}};
  for (uint32_t number = 1; input.length; number++, eat_char(&input, '\n')) {
    Text line = take_until(&input, '\n');
    line = take_until(&line, '\r');
    DebugValue value = {0};
    if (eat_through(&line, "DEBUG_VALUE: "))
      value = read_comment(line);
    else if (eat_through(&line, "DBG_VALUE "))
      value = read_instruction(&nodes, line);
    else
      note_node(&nodes, line);
    value.line = number;
    bool is_register = first_char(value.reg) == '%' || first_char(value.reg) == '$';
    // Names with two underscores are a library's own.
    if (is_register && value.variable.length && !text_starts_with(value.variable, "__") &&
        is_value_itself(line))
      PUSH(arena, values, value);
  }
  return values;
}
