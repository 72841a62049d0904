#include "read/counts/nvidia/sections.h"

#include "read/assembly/words.h"
#include "read/counts/nvidia/attributes.h"
#include "support/map.h"

typedef struct {
  Arena *arena;
  FigureList *list;
  NameMap by_name; // Of the present cubin, into the list.
  Text target;
  Position position;
  bool in_attributes;
  Text owner, shared_owner; // The function that the present section is named after.

  // Of the attribute that is being read.
  Buffer bytes;
  Text symbol;
  uint64_t offset; // In its section.
  bool has_gap;
} Reader;

static Figures *figures_named(Reader *reader, Text name) {
  Id index = name_map_get(&reader->by_name, name);
  if (index != NO_ID)
    return reader->list->items[index];
  name_map_set(&reader->by_name, name, reader->list->count);
  return new_figures(reader->arena, reader->list, FROM_SECTIONS, name, reader->target, reader->position);
}

// The length of a list is printed as a difference of labels, so it is put in here.
static void finish_attribute(Reader *reader) {
  enum { HEAD = 4, FORMAT_LIST = 4 };
  Text name = reader->symbol.length && !reader->owner.length ? reader->symbol : reader->owner;
  Buffer *bytes = &reader->bytes;
  if (bytes->length >= HEAD && name.length && first_char(name) != '$') {
    uint16_t size = (uint16_t)(bytes->length - HEAD);
    if (bytes->bytes[0] == FORMAT_LIST)
      memcpy(bytes->bytes + 2, &size, sizeof size);
    Text list = buffer_text(bytes);
    Attribute attribute;
    if (take_attribute(&list, &attribute))
      apply_attribute(reader->arena, figures_named(reader, name), attribute);
  }
  reader->offset += bytes->length;
  bytes->length = 0;
  reader->symbol = (Text){0};
}

static void read_data(Reader *reader, Text items, uint32_t size) {
  for (; items.length; eat_char(&items, ',')) {
    Text item = trim(take_until(&items, ','));
    int64_t value = 0;
    if (eat(&item, "index@("))
      reader->symbol = take_until(&item, ')');
    else
      take_signed(&item, &value);
    put_text(&reader->bytes, (Text){(const char *)&value, size});
  }
}

static void start_section(Reader *reader, Text name) {
  finish_attribute(reader);
  if (reader->has_gap && reader->owner.length)
    figures_named(reader, reader->owner)->fault = "lines are missing from this function's attributes";
  reader->has_gap = false;
  reader->offset = 0;
  reader->in_attributes = eat(&name, ".nv.info");
  reader->owner = reader->in_attributes && eat_char(&name, '.') ? name : (Text){0};
  reader->shared_owner =
      eat(&name, ".nv.shared.") && name_map_get(&reader->by_name, name) != NO_ID ? name : (Text){0};
}

static void read_line(Reader *reader, Text text) {
  uint64_t offset;
  if (reader->in_attributes && eat_through(&text, "/*") && take_hexadecimal(&text, &offset) &&
      eat(&text, "*/"))
    reader->has_gap |= offset != reader->offset + reader->bytes.length;
  if (reader->in_attributes && text_find(text, "nvinfo :"))
    finish_attribute(reader);
  take_until(&text, '.');
  Text directive = take_while(&text, is_symbol_char), operands = trim(text);
  uint32_t size;
  if (text_is(directive, ".section")) {
    start_section(reader, take_until(&operands, ','));
  } else if (text_is(directive, ".target")) {
    reader->target = take_architecture(&operands);
  } else if (text_is(directive, ".elftype")) {
    reader->by_name = name_map(reader->arena);
  } else if (text_is(directive, ".zero") && take_number(&operands, &size)) {
    if (reader->shared_owner.length) {
      uint32_t *shared = &figures_named(reader, reader->shared_owner)->values[NVIDIA_SHARED_SECTION];
      *shared = (*shared == NO_ID ? 0 : *shared) + size;
    }
    for (uint32_t i = 0; reader->in_attributes && i < MIN(size, 8); i++)
      put_char(&reader->bytes, 0);
  } else if (reader->in_attributes && is_listed(directive, ".byte .short .word .dword")) {
    read_data(reader, operands,
              text_is(directive, ".byte")    ? 1
              : text_is(directive, ".short") ? 2
              : text_is(directive, ".word")  ? 4
                                             : 8);
  }
}

void find_printed_sections(Arena *arena, Lines lines, FigureList *list) {
  if (!text_find(lines.source->text, "nvinfo : EIATTR_"))
    return;
  Reader reader = {arena, list, name_map(arena), .bytes = {.arena = arena}};
  for (Line line; next_line(&lines, &line);) {
    reader.position = (Position){line.number, 1};
    read_line(&reader, line.text);
  }
  // A section is complete only when another follows it, as that of the code always does.
  reader.has_gap = true;
  start_section(&reader, (Text){0});
}
