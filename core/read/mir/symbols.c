#include "read/mir/symbols.h"

#include "ir/limits.h"
#include "read/mir/problems.h"

// Every block and listed register needs one, and printf would take longer than reading them does.
Text numbered_name(Arena *arena, const char *prefix, uint32_t number) {
  uint32_t start = (uint32_t)strlen(prefix), length = start + 1;
  for (uint32_t rest = number; rest >= 10; rest /= 10)
    length++;
  char *name = NEW_ARRAY(arena, char, length);
  for (uint32_t i = 0; i < start; i++)
    name[i] = prefix[i];
  for (uint32_t i = length; i-- > start; number /= 10)
    name[i] = (char)('0' + number % 10);
  return (Text){name, length};
}

Id numbering_get(const Numbering *numbering, uint32_t number) {
  Id id = number < numbering->small.count ? numbering->small.items[number] : NO_ID;
  return id == NO_ID && numbering->large.count ? number_map_get(&numbering->large, number) : id;
}

void numbering_set(Numbering *numbering, uint32_t number, Id id) {
  // Ids are dense, so this keeps the array in proportion to the input.
  if (number / 8 > id + 256) {
    number_map_set(&numbering->large, number, id);
    return;
  }
  while (numbering->small.count <= number)
    PUSH(numbering->large.arena, numbering->small, NO_ID);
  numbering->small.items[number] = id;
}

Id mention_symbol(Reader *reader, const Mention *mention, Position position) {
  bool numbered = mention->kind == MENTION_NUMBERED;
  Id id = numbered ? numbering_get(&reader->symbol_by_number, mention->number)
                   : name_map_get(&reader->symbol_by_name, mention->name);
  if (id != NO_ID)
    return id;
  id = reader->symbols.count;
  if (id == MOST_REGISTERS) {
    refuse_beyond_limit(reader, position, "registers", MOST_REGISTERS);
    return 0;
  }
  PUSH(reader->scratch, reader->symbols,
       (Symbol){.name = mention->name, .position = position, .physical = mention->kind == MENTION_PHYSICAL});
  if (numbered)
    numbering_set(&reader->symbol_by_number, mention->number, id);
  else
    name_map_set(&reader->symbol_by_name, mention->name, id);
  return id;
}

Id find_symbol(Reader *reader, Text name, Position position) {
  Mention mention = {.kind = MENTION_PHYSICAL, .name = name};
  if (eat_char(&name, '%'))
    mention.kind = take_number(&name, &mention.number) ? MENTION_NUMBERED : MENTION_NAMED;
  return mention_symbol(reader, &mention, position);
}

void set_class(Reader *reader, Id id, Text class_name, Position position) {
  Symbol *symbol = &reader->symbols.items[id];
  if (class_name.length == 0 || text_is(class_name, "_"))
    return;
  if (symbol->class_name.length == 0) {
    symbol->class_name = class_name;
    symbol->class_position = position;
  }
  if (symbol->class_name.start != class_name.start && !text_equal(symbol->class_name, class_name))
    report(reader, FAULT_CLASS, position, "%.*s has the class %.*s here, and %.*s before",
           TEXT_ARGS(symbol->name), TEXT_ARGS(class_name), TEXT_ARGS(symbol->class_name));
}
