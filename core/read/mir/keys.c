// Reads the YAML keys around a function's body: its registers, its stack and its properties.
#include "read/mir/keys.h"

#include "ir/limits.h"
#include "read/mir/frame.h"
#include "read/mir/problems.h"
#include "read/mir/statement.h"
#include "read/mir/symbols.h"
#include "read/paste/marks.h"
#include "read/yaml_events.h"

#include <stdlib.h>

static Text copy_of(Arena *arena, Text text) {
  return (Text){text_to_string(arena, text), text.length};
}

Text yaml_scalar(Arena *arena, Text scalar) {
  if (first_char(scalar) != '\'' && first_char(scalar) != '"') {
    const char *comment = text_find(scalar, " #");
    return comment ? trim_end(text_between(scalar.start, comment)) : scalar;
  }
  Arena *scratch = arena_new(arena);
  for (Yaml *yaml = yaml_new(scratch, scalar); yaml_next(yaml);)
    if (yaml->event.type == YAML_SCALAR_EVENT) {
      scalar = copy_of(arena, yaml_text(yaml));
      break;
    }
  arena_free(scratch);
  return scalar;
}

static const char LISTS[] = "registers liveins stack fixedStack";
static const char PROPERTY_SECTIONS[] = "frameInfo machineFunctionInfo";

// The fields that matter in the items of those lists.
typedef enum { ID, CLASS, PREFERRED, VIRTUAL_REG, TYPE, SIZE, STACK_ID, SAVED_REG, FIELD_COUNT } Field;
static const char *const FIELD_NAMES[FIELD_COUNT] = {
    "id", "class", "preferred-register", "virtual-reg", "type", "size", "stack-id", "callee-saved-register"};

typedef struct {
  Text fields[FIELD_COUNT];
  Position position;
} Item;

typedef struct {
  const CleanLine *line;
  uint32_t indent; // In the text that libyaml gets.
} YamlLine;

typedef struct {
  Reader *reader;
  Buffer text;
  ARRAY(YamlLine) lines;
  ARRAY(Item) live_ins; // LLVM numbers these after all of `registers:`, wherever they stand.
} Keys;

static Field find_field(Text key) {
  Field field = 0;
  while (field < FIELD_COUNT && !text_is(key, FIELD_NAMES[field]))
    field++;
  return field;
}

// LLVM takes these in any base: "5", "0x5", "05", "0o5" or "0b101". NO_ID for anything else.
static uint32_t number_of(Reader *reader, Text text) {
  uint32_t number;
  if (first_char(text) != '0' || text.length == 1)
    return take_number(&text, &number) && !text.length ? number : NO_ID;
  int base = eat(&text, "0b") ? 2 : eat(&text, "0o") ? 8 : 0;
  char *end;
  unsigned long long value = strtoull(text_to_string(reader->scratch, text), &end, base);
  return *end || value > NO_ID ? NO_ID : (uint32_t)value;
}

static void declare_register(Reader *reader, const Item *item) {
  Mention mention = {.kind = MENTION_NUMBERED, .number = number_of(reader, item->fields[ID])};
  if (mention.number == NO_ID) {
    report(reader, FAULT_KEYS, item->position, "a register's id must be a number below 2^32");
    return;
  }
  mention.name = numbered_name(reader->arena, "%", mention.number);
  Id id = mention_symbol(reader, &mention, item->position);
  if (reader->symbols.items[id].listed)
    report(reader, FAULT_CLASS, item->position, "%.*s is listed twice", TEXT_ARGS(mention.name));
  reader->symbols.items[id].listed = true;
  set_class(reader, id, item->fields[CLASS], item->position);
  if (first_char(item->fields[PREFERRED]) == '%')
    find_symbol(reader, item->fields[PREFERRED], item->position);
}

static void declare_stack_item(Reader *reader, const Item *item, bool fixed) {
  uint32_t id = number_of(reader, item->fields[ID]), size = number_of(reader, item->fields[SIZE]);
  if (id == NO_ID)
    return;
  if (!fixed)
    PUSH(reader->arena, reader->details->stack_ids, id);
  if (text_is(item->fields[TYPE], "variable-sized"))
    note_variable_size(reader, item->position);
  declare_stack_object(
      reader, fixed, id,
      (Slot){.size = size == NO_ID ? 0 : size,
             .use = item->fields[SAVED_REG].length              ? SLOT_SAVED
                    : text_is(item->fields[TYPE], "spill-slot") ? SLOT_SPILL
                                                                : SLOT_PRIVATE,
             .storage = text_is(item->fields[STACK_ID], "sgpr-spill") ? SLOT_IN_LANES : SLOT_IN_MEMORY});
}

static void add_item(Keys *keys, Text list, const Item *item) {
  Reader *reader = keys->reader;
  if (text_is(list, "registers"))
    declare_register(reader, item);
  else if (text_is(list, "stack") || text_is(list, "fixedStack"))
    declare_stack_item(reader, item, text_is(list, "fixedStack"));
  else if (text_is(list, "liveins") && item->fields[VIRTUAL_REG].length)
    PUSH(reader->scratch, keys->live_ins, *item);
}

static void read_scalar_key(Reader *reader, Text key, Text value, Position position) {
  if (text_is(key, "isSSA") && is_listed(value, "false False FALSE no off"))
    reader->function->marked_not_ssa = true;
  if (value.length)
    builder_add_property(&reader->builder, key, value, position);
}

// Two kinds of line pass libyaml by, since they are nearly all that LLVM prints;
// docs/development/performance.md has what that saves. The first is a key with one word, as in "ldsSize:
// 512".
static bool read_plain_key(Keys *keys, const CleanLine *line, Text key) {
  Text rest = yaml_value(line->text);
  bool quoted = eat_char(&rest, '\'');
  Text value = take_while(&rest, is_name_char);
  if (!key.length || !(quoted ? text_is(rest, "'") : value.length ? !rest.length : text_is(rest, "[]")))
    return false;
  read_scalar_key(keys->reader, key, value,
                  position_in_clean_line(keys->reader->body->keys, line, key.start));
  return true;
}

// The second is an item of `registers:`, of which a function has thousands.
static bool read_printed_register(Keys *keys, const CleanLine *line) {
  Text text = line->text;
  Item item = {.position = position_in_clean_line(keys->reader->body->keys, line, text.start)};
  if (!eat(&text, "- { id: "))
    return false;
  item.fields[ID] = take_while(&text, is_digit);
  if (!eat(&text, ", class: "))
    return false;
  item.fields[CLASS] = take_while(&text, is_word_char);
  if (eat(&text, ", preferred-register: '")) {
    item.fields[PREFERRED] = take_until(&text, '\'');
    eat_char(&text, '\'');
  }
  eat(&text, ", flags: [  ]");
  if (!text_is(text, " }"))
    return false;
  declare_register(keys->reader, &item);
  return true;
}

static void add_line(Keys *keys, const CleanLine *line, uint32_t indent) {
  PUSH(keys->reader->scratch, keys->lines, (YamlLine){line, indent});
  put_text(&keys->text, (Text){"      ", indent});
  // YAML allows tabs in few places.
  for (Text text = line->text; put_text(&keys->text, take_until(&text, '\t')), eat_char(&text, '\t');)
    put_char(&keys->text, ' ');
  put_char(&keys->text, '\n');
}

// A paste's indentation may be lost or uneven, so each line is indented afresh by what it starts with.
// That would break what is nested deeper than the items of the lists above, so it is left out.
static void lay_out(Keys *keys) {
  enum { DASH_INDENT = 2, KEY_INDENT = 4, VALUE_INDENT = 6 };
  Reader *reader = keys->reader;
  const MirBody *body = reader->body;
  Text section = {0};   // The latest key of the function.
  bool is_list = false; // It is one of the lists that are read.
  bool is_skipped = false, has_lines = false;
  for (uint32_t i = 0; i < body->keys.count && !reader->refused; i++) {
    const CleanLine *line = &body->keys.items[i];
    // Registers are numbered in their order, so none passes by one that waits for libyaml.
    if (!has_lines && text_is(section, "registers") && read_printed_register(keys, line))
      continue;
    if (line->omission) {
      Position position = position_in_clean_line(body->keys, line, line->text.start);
      report(reader, WARNING_ELISION, position, "some keys are left out at this '%.3s'", line->text.start);
      mark_partial(reader, position, "some lines are left out");
    }
    if (line->omission || read_statement(line->text).kind == STATEMENT_COMMENT)
      continue;
    Text key = yaml_key(line->text);
    bool has_dash = first_char(line->text) == '-';
    bool is_nested = has_dash || (last_char(line->text) == '}' && first_char(yaml_value(line->text)) == '{');
    bool is_of_item = is_list && has_lines &&
                      (last_char(LAST(keys->lines).line->text) == ',' || find_field(key) != FIELD_COUNT ||
                       is_listed(key, "flags reg offset"));
    if (line->indent <= body->key_indent + 1 && !has_dash && !is_of_item) {
      section = key;
      is_list = is_listed(key, LISTS);
      is_skipped = last_char(line->text) == ':' && !is_list && !is_listed(key, PROPERTY_SECTIONS);
      has_lines = false;
      // libyaml gets the first key, so that it expects more of them.
      if (!keys->lines.count || !read_plain_key(keys, line, key))
        add_line(keys, line, 0);
    } else if (!is_skipped && (is_list || !(is_nested || read_plain_key(keys, line, key)))) {
      has_lines = true;
      add_line(keys, line, has_dash ? DASH_INDENT : key.length ? KEY_INDENT : VALUE_INDENT);
    }
  }
}

static Position position_of(const Keys *keys, yaml_mark_t mark) {
  bool is_within = mark.line < keys->lines.count;
  YamlLine laid = is_within ? keys->lines.items[mark.line] : LAST(keys->lines);
  size_t column = is_within && mark.column > laid.indent ? mark.column - laid.indent : 0;
  return position_in_clean_line(keys->reader->body->keys, laid.line,
                                laid.line->text.start + MIN(column, laid.line->text.length));
}

// The function's mapping is at depth 1, a list or a mapping such as `frameInfo` at 2, and an item at 3.
enum { FUNCTION_DEPTH = 1, SECTION_DEPTH, ITEM_DEPTH };

typedef struct {
  bool is_mapping;
  Text key; // Whose value is being read, if its `start` is set.
  yaml_mark_t key_mark;
} Level;

static void read_value(Keys *keys, const Level *levels, uint32_t depth, Item *item, Text value) {
  Reader *reader = keys->reader;
  const Level *level = &levels[depth];
  Field field = depth == ITEM_DEPTH && value.length ? find_field(level->key) : FIELD_COUNT;
  if (field != FIELD_COUNT)
    item->fields[field] = copy_of(reader->arena, trim(value));
  // Where the indentation is lost, the keys of these two sections are the function's.
  if (depth == FUNCTION_DEPTH ||
      (depth == SECTION_DEPTH && is_listed(levels[FUNCTION_DEPTH].key, PROPERTY_SECTIONS)))
    read_scalar_key(reader, level->key, copy_of(reader->arena, value), position_of(keys, level->key_mark));
  if (depth == FUNCTION_DEPTH && value.length && is_listed(level->key, PROPERTY_SECTIONS))
    report(reader, FAULT_KEYS, position_of(keys, level->key_mark),
           "this is not valid YAML: expected keys under '%.*s'", TEXT_ARGS(level->key));
}

static void read_events(Keys *keys) {
  Reader *reader = keys->reader;
  Yaml *yaml = yaml_new(reader->scratch, buffer_text(&keys->text));
  Level levels[MOST_YAML_NESTING + 1] = {{0}};
  Item item = {0};
  for (uint32_t depth = 0; !reader->refused && yaml_next(yaml);) {
    yaml_event_type_t type = yaml->event.type;
    yaml_mark_t mark = yaml->event.start_mark;
    if (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT) {
      if (depth == MOST_YAML_NESTING)
        refuse_beyond_limit(reader, position_of(keys, mark), "levels of YAML nesting", MOST_YAML_NESTING);
      else
        levels[++depth] = (Level){.is_mapping = type == YAML_MAPPING_START_EVENT};
      if (depth == ITEM_DEPTH)
        item = (Item){.position = position_of(keys, mark)};
      continue;
    }
    if (type == YAML_MAPPING_END_EVENT && depth == ITEM_DEPTH)
      add_item(keys, levels[FUNCTION_DEPTH].key, &item);
    depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
    Level *level = &levels[depth];
    if (type == YAML_SCALAR_EVENT && level->is_mapping && !level->key.start) {
      *level =
          (Level){true, copy_of(depth < ITEM_DEPTH ? reader->arena : reader->scratch, yaml_text(yaml)), mark};
      continue;
    }
    if (type == YAML_SCALAR_EVENT && level->is_mapping)
      read_value(keys, levels, depth, &item, yaml_text(yaml));
    level->key = (Text){0};
  }
  if (yaml->parser.error)
    report(reader, FAULT_KEYS,
           position_of(keys, yaml->parser.context ? yaml->parser.context_mark : yaml->parser.problem_mark),
           "this is not valid YAML: %s", yaml->parser.problem);
}

void read_keys(Reader *reader) {
  Keys keys = {.reader = reader, .text = {.arena = reader->scratch}};
  lay_out(&keys);
  if (keys.lines.count)
    read_events(&keys);
  for (uint32_t i = 0; i < keys.live_ins.count; i++) {
    const Item *item = &keys.live_ins.items[i];
    Id id = find_symbol(reader, item->fields[VIRTUAL_REG], item->position);
    reader->symbols.items[id].live_in = true;
  }
}
