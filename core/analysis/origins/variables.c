#include "analysis/origins/variables.h"

#include "analysis/peaks.h"
#include "read/sources/sources.h"
#include "support/map.h"
#include "support/scan.h"

typedef struct {
  Arena *arena;
  const Flow *flow;
  Origins *origins;
  NameMap registers;
  Text *names;
} Namer;

// Assembly has "v8" for MIR's "$vgpr8".
static Id find_register(const Namer *namer, Text spelling) {
  Id reg = name_map_get(&namer->registers, spelling);
  if (reg != NO_ID || !eat_char(&spelling, '$'))
    return reg;
  char initial = first_char(take_while(&spelling, is_letter));
  return name_map_get(&namer->registers,
                      text_of(format_string(namer->arena, "%c%.*s", initial, TEXT_ARGS(spelling))));
}

static void name_maker(Namer *namer, Text spelling, Text variable) {
  Id reg = find_register(namer, spelling);
  Id maker = reg == NO_ID ? NO_ID : held_origin(namer->origins, reg).maker;
  // A later name is mostly the parameter of something that the value is passed to.
  if (maker != NO_ID && !namer->names[maker].length)
    namer->names[maker] = variable;
}

static void name_makers(Namer *namer, DebugValue value) {
  if (!eat_char(&value.reg, '$')) {
    name_maker(namer, value.reg, value.variable);
    return;
  }
  for (; value.reg.length; eat_char(&value.reg, '_')) {
    Text part = take_until(&value.reg, '_');
    name_maker(namer, text_of(format_string(namer->arena, "$%.*s", TEXT_ARGS(part))), value.variable);
  }
}

static uint32_t first_at_line(DebugValues values, uint32_t line) {
  uint32_t low = 0, high = values.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (values.items[middle].line < line)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static Text *find_debug_names(Arena *arena, const Flow *flow, Origins *origins, DebugValues values) {
  const Function *function = flow->function;
  Arena *scratch = arena_new(arena);
  Namer namer = {scratch, flow, origins, name_map(scratch),
                 NEW_ARRAY(arena, Text, function->instructions.count)};
  for (Id reg = 0; reg < function->registers.count; reg++)
    name_map_set(&namer.registers, function->registers.items[reg].name, reg);
  uint32_t next = first_at_line(values, row_line(flow, 0));
  for (Id row = 1; row < flow->rows.list.count; row++)
    for (; next < values.count && values.items[next].line < row_line(flow, row); next++) {
      Id block = flow->rows.list.items[row].block;
      bool is_in_block = values.items[next].line >= function->blocks.items[block].position.line;
      if (is_in_block && row == flow->rows.block_starts[block])
        origins_seek(origins, row, false);
      else
        origins_seek(origins, row - 1, true);
      name_makers(&namer, values.items[next]);
    }
  arena_free(scratch);
  return namer.names;
}

Variables find_variables(Arena *arena, const Flow *flow, Origins *origins, const ChargedLines *lines) {
  Variables variables = {flow->function->sources, lines};
  DebugValues values = source_debug_values(variables.sources);
  if (values.count && flow->rows.list.count)
    variables.debug_names = find_debug_names(arena, flow, origins, values);
  return variables;
}

Variable variable_of(const Variables *variables, Id instruction) {
  if (instruction == NO_ID)
    return (Variable){0};
  if (variables->debug_names && variables->debug_names[instruction].length)
    return (Variable){.name = variables->debug_names[instruction], .named_by = NAMED_BY_DEBUG_INFO};
  Id line = variables->lines->of_maker[instruction];
  return line == NO_ID ? (Variable){0}
                       : source_variable(variables->sources, variables->lines->list.items[line]);
}
