#include "read/sources/triton_ir.h"

#include "support/buffer.h"
#include "support/scan.h"

// It ends aliases that run in a circle, and no kernel's calls are nested so deep.
enum { MOST_STEPS = 64 };

typedef struct {
  Text result;   // "%acc_58"; empty for none.
  Text head;     // From its name on, to the end of its first line.
  Text tail;     // Its last line, which has its types, without the location.
  Text location; // What is inside "loc(…)".
} Operation;

typedef struct {
  Text name, file;
  uint32_t line;
} NamedPlace;

typedef struct {
  Arena *arena;
  NameMap aliases; // Into `locations`.
  ARRAY(Text) locations;
  ARRAY(Operation) operations;
  ARRAY(Operation) open; // Those whose regions have not ended.
} Ir;

static const char *last_of(Text text, const char *wanted) {
  const char *last = NULL;
  while (eat_through(&text, wanted))
    last = text.start - strlen(wanted);
  return last;
}

static Text after_last(Text text, const char *wanted) {
  const char *last = last_of(text, wanted);
  return last ? text_between(last + strlen(wanted), text_end(text)) : text;
}

static void read_line(Ir *ir, Text line) {
  if (text_starts_with(line, "#loc")) {
    Text alias = take_until(&line, ' ');
    if (eat(&line, " = loc(")) {
      name_map_set(&ir->aliases, alias, ir->locations.count);
      PUSH(ir->arena, ir->locations, line);
    }
    return;
  }
  Operation operation = {.head = line};
  if (first_char(line) == '}' && ir->open.count) {
    operation = ir->open.items[--ir->open.count];
  } else if (first_char(line) == '%') {
    operation.result = take_until(&operation.head, ' ');
    eat(&operation.head, " = ");
  }
  const char *location = last_of(line, " loc(");
  if (last_char(line) == '{') {
    PUSH(ir->arena, ir->open, operation);
  } else if (location && operation.result.length && !text_starts_with(operation.head, "scf.")) {
    // A loop is named after whatever it carries, and an `if` only hands on what its branches computed.
    operation.tail = text_between(line.start, location);
    operation.location = text_between(location + strlen(" loc("), text_end(line));
    PUSH(ir->arena, ir->operations, operation);
  }
}

static bool is_alias_char(char c) {
  return c == '#' || is_word_char(c);
}

// Follows `"name"("file":1:2)` and `callsite(callee at caller)` through their aliases to the innermost place.
// Gives false at the end of the calls.
static bool take_place(const Ir *ir, Text *location, NamedPlace *place) {
  Text rest = *location;
  *location = (Text){0};
  *place = (NamedPlace){0};
  uint32_t names = 0;
  for (uint32_t step = 0; step < MOST_STEPS; step++) {
    if (first_char(rest) == '#') {
      Id alias = name_map_get(&ir->aliases, take_while(&rest, is_alias_char));
      rest = alias == NO_ID ? (Text){0} : ir->locations.items[alias];
    } else if (eat(&rest, "callsite(")) {
      if (!location->length)
        *location = after_last(rest, " at ");
    } else if (eat_char(&rest, '"')) {
      Text quoted = take_until(&rest, '"');
      if (eat(&rest, "\":") && take_number(&rest, &place->line)) {
        place->file = quoted;
        return true;
      }
      // What has several names belongs to a loop, and to none of them.
      place->name = names++ ? (Text){0} : quoted;
      eat(&rest, "\"(");
    } else {
      break;
    }
  }
  return location->length;
}

// "256x128 f32" from "tensor<256x128xf32, #mma>", and "f16*" from "!tt.ptr<f16>".
static Text result_type(Arena *arena, const Operation *operation) {
  Text type = after_last(after_last(after_last(operation->tail, " : "), " -> "), " to ");
  if (text_starts_with(operation->head, "arith.select") && text_find(type, ">, tensor<"))
    type = after_last(type, ">, ");
  bool loads = text_starts_with(operation->head, "tt.load");
  if (loads && text_starts_with(type, "!tt.ptr<tensor<"))
    eat(&type, "!tt.ptr<");
  Text shape = {type.start, 0};
  if (eat(&type, "tensor<") || eat(&type, "!ttg.memdesc<")) {
    shape.start = type.start;
    while (take_while(&type, is_digit).length && first_char(type) == 'x') {
      shape = text_between(shape.start, type.start);
      take(&type, 1);
    }
  }
  bool is_pointer = eat(&type, "!tt.ptr<") && !loads;
  Text element = take_while(&type, is_word_char);
  if (text_starts_with(operation->head, "arith.cmp"))
    element = text_of("i1");
  // Such as a tuple of results, a descriptor or a pointer to a block.
  if (!element.length || first_char(type) == '<')
    return (Text){0};
  return text_of(format_string(arena, "%.*s%s%.*s%s", TEXT_ARGS(shape), shape.length ? " " : "",
                               TEXT_ARGS(element), is_pointer ? "*" : ""));
}

// The code and the IR spell a file's folder in different ways.
static Text place_key(Arena *arena, Text file, uint32_t line) {
  return text_of(format_string(arena, "%u:%.*s", line, TEXT_ARGS(after_last(file, "/"))));
}

// A statement's temporaries have its name too, and other types. So going backwards, an operation takes the
// type of the one of its name that uses it.
typedef struct {
  NameMap by_value; // Into `users`.
  ARRAY(Variable) users;
} Users;

static Text final_type(Ir *ir, Users *users, const Operation *operation, Text name) {
  Id user = name_map_get(&users->by_value, operation->result);
  bool is_temporary = user < users->users.count && text_equal(users->users.items[user].name, name);
  return is_temporary ? users->users.items[user].type : result_type(ir->arena, operation);
}

static void note_uses(Ir *ir, Users *users, const Operation *operation, Variable variable) {
  for (Text rest = operation->head; take_until(&rest, '%'), rest.length;) {
    const char *start = take(&rest, 1).start;
    take_while(&rest, is_word_char);
    name_map_set(&users->by_value, text_between(start, rest.start), users->users.count);
  }
  PUSH(ir->arena, users->users, variable);
}

TritonVariables read_triton_variables(Arena *arena, Text text) {
  Ir ir = {.arena = arena, .aliases = name_map(arena)};
  for (; text.length; eat_char(&text, '\n')) {
    Text line = take_until(&text, '\n');
    read_line(&ir, trim(take_until(&line, '\r')));
  }
  TritonVariables variables = {.by_place = name_map(arena)};
  Users users = {.by_value = name_map(arena)};
  for (uint32_t i = ir.operations.count; i-- > 0;) {
    const Operation *operation = &ir.operations.items[i];
    Text location = operation->location;
    Variable innermost = {0};
    NamedPlace place;
    for (uint32_t step = 0; step < MOST_STEPS && take_place(&ir, &location, &place); step++) {
      if (!place.name.length || !place.line)
        continue;
      Variable variable = {place.name, final_type(&ir, &users, operation, place.name), NAMED_BY_TRITON_IR};
      innermost = innermost.name.length ? innermost : variable;
      Text key = place_key(arena, place.file, place.line);
      if (name_map_get(&variables.by_place, key) == NO_ID) {
        name_map_set(&variables.by_place, key, variables.list.count);
        PUSH(arena, variables.list, variable);
      }
    }
    note_uses(&ir, &users, operation, innermost);
  }
  return variables;
}

Variable triton_variable_at(const TritonVariables *variables, Text file, uint32_t line) {
  if (!variables->list.count)
    return (Variable){0};
  Arena *scratch = arena_new(variables->by_place.by_hash.arena);
  Id found = name_map_get(&variables->by_place, place_key(scratch, file, line));
  arena_free(scratch);
  return found == NO_ID ? (Variable){0} : variables->list.items[found];
}
