// Reads a function's YAML keys with libyaml. It is many times slower than the rest of the reader,
// so it gets an excerpt: the keys that matter, and any that look broken. The excerpt is indented
// afresh, which also mends tabs and lost indentation.
#include "read/mir/keys.h"

#include "ir/limits.h"
#include "read/mir/reader.h"
#include "read/mir/statement.h"

#include <yaml.h>

typedef struct {
  Arena *arena;
  yaml_parser_t parser;
  yaml_event_t event;
} Yaml;

static void release_yaml(void *subject) {
  Yaml *yaml = subject;
  yaml_event_delete(&yaml->event);
  yaml_parser_delete(&yaml->parser);
}

static Yaml *yaml_new(Arena *arena, Text text) {
  Yaml *yaml = NEW(arena, Yaml);
  yaml->arena = arena;
  arena_defer(arena, release_yaml, yaml);
  if (!yaml_parser_initialize(&yaml->parser))
    arena_out_of_memory(arena);
  yaml_parser_set_input_string(&yaml->parser, (const unsigned char *)text.start, text.length);
  return yaml;
}

// False at the end, or at an error.
static bool next_event(Yaml *yaml) {
  yaml_event_delete(&yaml->event);
  if (yaml_parser_parse(&yaml->parser, &yaml->event))
    return yaml->event.type != YAML_STREAM_END_EVENT;
  // Where its own copy of a string fails, libyaml names no error.
  if (yaml->parser.error == YAML_MEMORY_ERROR || !yaml->parser.problem)
    arena_out_of_memory(yaml->arena);
  return false;
}

static Text scalar_of(const Yaml *yaml) {
  return (Text){(const char *)yaml->event.data.scalar.value, (uint32_t)yaml->event.data.scalar.length};
}

static Text copy_of(Arena *arena, Text text) {
  return (Text){text_to_string(arena, text), text.length};
}

Text yaml_scalar(Arena *arena, Text scalar) {
  if (first_char(scalar) != '\'' && first_char(scalar) != '"') {
    const char *comment = text_find(scalar, " #");
    return comment ? trim_end(text_between(scalar.start, comment)) : scalar;
  }
  Arena *scratch = arena_new(arena);
  for (Yaml *yaml = yaml_new(scratch, scalar); next_event(yaml);)
    if (yaml->event.type == YAML_SCALAR_EVENT) {
      scalar = copy_of(arena, scalar_of(yaml));
      break;
    }
  arena_free(scratch);
  return scalar;
}

// An item of `registers:`, `liveins:` or `stack:`.
typedef struct {
  Text id, class_name, preferred, virtual_reg;
  Place place;
} Item;

typedef struct {
  Place place;     // Of the line's text.
  uint32_t indent; // In the excerpt.
} ExcerptLine;

typedef struct {
  Reader *reader;
  Buffer text;
  ARRAY(ExcerptLine) lines;
  ARRAY(Item) live_ins; // LLVM numbers these after all of `registers:`, wherever they stand.
} Excerpt;

static void declare_register(Reader *reader, const Item *item) {
  Mention mention = {.kind = MENTION_NUMBERED};
  Text digits = item->id;
  if (!take_number(&digits, &mention.number) || digits.length || mention.number == UINT32_MAX) {
    report(reader, FAULT_KEYS, item->place, "a register's id must be a number below 2^32");
    return;
  }
  char *name = NEW_ARRAY(reader->arena, char, item->id.length + 1);
  name[0] = '%';
  memcpy(name + 1, item->id.start, item->id.length);
  mention.name = (Text){name, item->id.length + 1};
  Id id = mention_symbol(reader, &mention, item->place);
  if (reader->symbols.items[id].listed)
    report(reader, FAULT_CLASS, item->place, "%.*s is listed twice", TEXT_ARGS(mention.name));
  reader->symbols.items[id].listed = true;
  set_class(reader, id, item->class_name, item->place);
  if (first_char(item->preferred) == '%')
    find_symbol(reader, item->preferred, item->place);
}

// Reads an item of `registers:` that is spelt just as LLVM prints it, as thousands in a row are.
static bool read_printed_item(Text text, Item *item) {
  if (!eat(&text, "- { id: "))
    return false;
  item->id = take_while(&text, is_digit);
  if (!eat(&text, ", class: "))
    return false;
  item->class_name = take_while(&text, is_word_char);
  if (eat(&text, ", preferred-register: '")) {
    item->preferred = take_until(&text, '\'');
    eat_char(&text, '\'');
  }
  eat(&text, ", flags: [  ]");
  return text_is(text, " }");
}

static void add_line(Excerpt *excerpt, Text text, Place place, uint32_t indent) {
  PUSH(excerpt->text.arena, excerpt->lines, (ExcerptLine){place, indent});
  put_text(&excerpt->text, (Text){"    ", indent});
  while (put_text(&excerpt->text, take_until(&text, '\t')), eat_char(&text, '\t'))
    put_char(&excerpt->text, ' ');
  put_char(&excerpt->text, '\n');
}

// One top-level key and the lines under it.
typedef struct {
  Text key;
  size_t start;
  uint32_t first_line;
  int64_t open_brackets;
  char open_quote;
  bool suspect;     // It looks broken, which libyaml is to judge.
  bool has_literal; // After a "|" any text may come.
  bool only_quick;  // No item has gone to libyaml yet, so the next may pass it by and stay in order.
} Section;

// Follows the brackets of a flow collection, and the quotes in it, through a line.
static void count_brackets(Section *section, Text text) {
  // In a plain scalar, such as a function's name, a bracket is just a character.
  if (eat_char(&text, '-'))
    skip_blanks(&text);
  Text value = yaml_key(text).length ? yaml_value(text) : text;
  if (!section->open_brackets && first_char(value) != '[' && first_char(value) != '{')
    return;
  char quote = section->open_quote;
  for (uint32_t i = 0; i < text.length && (quote || text.start[i] != '#'); i++) {
    char c = text.start[i];
    if (quote ? c == quote : c == '\'' || c == '"')
      quote = (char)(quote ? 0 : c);
    else if (!quote)
      section->open_brackets += (c == '[' || c == '{') - (c == ']' || c == '}');
  }
  section->open_quote = quote;
}

static void close_section(Excerpt *excerpt, const Section *section) {
  if (section->suspect || section->open_brackets || is_listed(section->key, "isSSA registers liveins stack"))
    return;
  excerpt->text.length = section->start;
  excerpt->lines.count = section->first_line;
}

static bool is_at_top(const Reader *reader, const Section *section, Content content) {
  // Without indentation, only their names tell the keys of an item from those of the function.
  return content.indent <= reader->body->key_indent + 1 && first_char(content.text) != '-' &&
         !section->open_brackets &&
         !is_listed(yaml_key(content.text), "id class preferred-register flags reg virtual-reg");
}

// For a line outside brackets: it has no key, or a quote with no partner, or a second key.
static bool looks_broken(Text text, Text key) {
  if (!key.length)
    return !is_listed(text, "-* [* {*") && !text_find(text, ": ") && last_char(text) != ':';
  Text value = yaml_value(text);
  char first = first_char(value);
  if (eat_char(&value, '\'') || eat_char(&value, '"'))
    return !text_has(value, first);
  return first != '[' && first != '{' && text_find(take_until(&value, '#'), ": ");
}

static void add_lines(Excerpt *excerpt, Lines lines) {
  Reader *reader = excerpt->reader;
  Section section = {.start = excerpt->text.length, .first_line = excerpt->lines.count};
  for (Line line; next_line(&lines, &line) && !reader->refused;) {
    Content content = line_content(&reader->body->margin, line.text);
    Text text = content.text;
    Item item = {.place = place_in_line(lines.source, &line, text.start)};
    if (section.only_quick && !content.removed && read_printed_item(text, &item)) {
      declare_register(reader, &item);
      continue;
    }
    StatementKind kind = read_statement(text).kind;
    if (kind == STATEMENT_ELISION) {
      report(reader, WARNING_ELISION, item.place, "some keys are left out at this '%.3s'", text.start);
      mark_partial(reader, item.place, "some lines are left out");
    }
    if (content.removed || content.aside || kind <= STATEMENT_ELISION)
      continue;
    uint32_t indent = first_char(text) == '-' ? 2 : 4;
    section.only_quick = false;
    Text key = yaml_key(text);
    bool broken = !section.open_brackets && !section.has_literal && looks_broken(text, key);
    if (is_at_top(reader, &section, content) && (key.length || broken))
      indent = 0;
    if (indent == 0 && key.length) {
      close_section(excerpt, &section);
      section = (Section){key, excerpt->text.length, excerpt->lines.count,
                          .only_quick = text_is(text, "registers:")};
    }
    section.suspect |= broken;
    section.has_literal |= last_char(text) == '|';
    count_brackets(&section, text);
    add_line(excerpt, text, item.place, indent);
  }
  close_section(excerpt, &section);
}

static Place place_of(const Excerpt *excerpt, yaml_mark_t mark) {
  if (mark.line >= excerpt->lines.count)
    return LAST(excerpt->lines).place;
  ExcerptLine line = excerpt->lines.items[mark.line];
  line.place.column += mark.column > line.indent ? (uint32_t)mark.column - line.indent : 0;
  return line.place;
}

static void set_field(Reader *reader, Item *item, Text key, Text value) {
  Text *field = text_is(key, "id")                   ? &item->id
                : text_is(key, "class")              ? &item->class_name
                : text_is(key, "preferred-register") ? &item->preferred
                : text_is(key, "virtual-reg")        ? &item->virtual_reg
                                                     : NULL;
  if (field && value.length)
    *field = copy_of(reader->arena, trim(value));
}

static void add_item(Excerpt *excerpt, Text list, Item item) {
  Reader *reader = excerpt->reader;
  uint32_t id;
  if (text_is(list, "registers"))
    declare_register(reader, &item);
  else if (text_is(list, "stack") && take_number(&item.id, &id))
    PUSH(reader->arena, reader->function->stack_ids, id);
  else if (item.virtual_reg.length)
    PUSH(reader->scratch, excerpt->live_ins, item);
}

// The function's mapping is at depth 1, a list at 2, and the mapping of an item at 3.
enum { FUNCTION_DEPTH = 1, ITEM_DEPTH = 3 };

static void read_excerpt(Excerpt *excerpt) {
  Reader *reader = excerpt->reader;
  Yaml *yaml = yaml_new(reader->scratch, buffer_text(&excerpt->text));
  Text keys[ITEM_DEPTH + 1] = {{0}}; // At each depth, the key whose value is being read.
  Item item = {0};
  for (uint32_t depth = 0; !reader->refused && next_event(yaml);) {
    Place place = place_of(excerpt, yaml->event.start_mark);
    yaml_event_type_t type = yaml->event.type;
    if (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT) {
      if (++depth > MOST_YAML_NESTING)
        refuse_beyond_limit(reader, place, "levels of YAML nesting", MOST_YAML_NESTING);
      if (depth == ITEM_DEPTH)
        item = (Item){.place = place};
      continue;
    }
    if (type == YAML_MAPPING_END_EVENT && depth == ITEM_DEPTH)
      add_item(excerpt, keys[FUNCTION_DEPTH], item);
    depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
    if (depth != FUNCTION_DEPTH && depth != ITEM_DEPTH)
      continue;
    Text value = type == YAML_SCALAR_EVENT ? scalar_of(yaml) : (Text){0};
    if (!keys[depth].start && type == YAML_SCALAR_EVENT) {
      keys[depth] = copy_of(reader->scratch, value);
      continue;
    }
    if (depth == ITEM_DEPTH)
      set_field(reader, &item, keys[depth], value);
    else if (text_is(keys[depth], "isSSA") && is_listed(value, "false False FALSE no off"))
      reader->function->marked_not_ssa = true;
    keys[depth] = (Text){0};
  }
  if (yaml->parser.error)
    report(reader, FAULT_KEYS,
           place_of(excerpt, yaml->parser.context ? yaml->parser.context_mark : yaml->parser.problem_mark),
           "this is not valid YAML: %s", yaml->parser.problem);
}

void read_keys(Reader *reader) {
  Excerpt excerpt = {.reader = reader, .text = {.arena = reader->scratch}};
  add_lines(&excerpt, reader->body->keys_before);
  add_lines(&excerpt, reader->body->keys_after);
  if (excerpt.lines.count)
    read_excerpt(&excerpt);
  for (uint32_t i = 0; i < excerpt.live_ins.count; i++) {
    const Item *item = &excerpt.live_ins.items[i];
    Id id = find_symbol(reader, item->virtual_reg, item->place);
    reader->symbols.items[id].live_in = true;
  }
}
