#include "read/locations.h"

#include "support/scan.h"

// Calls beyond this depth are left out. It also ends a chain of metadata that runs in a circle.
enum { MOST_INLINED_CALLS = 128 };

Locations locations_start(FunctionBuilder *builder, const void *context) {
  return (Locations){.builder = builder, .context = context, .by_spelling = name_map(builder->scratch)};
}

SourceLocation read_chain(Locations *locations, Text chain, TakeLink take_link) {
  Text spellings[MOST_INLINED_CALLS];
  SourceLocation links[MOST_INLINED_CALLS];
  uint32_t count = 0;
  Id known = NO_ID;
  while (chain.length && count < MOST_INLINED_CALLS &&
         (known = name_map_get(&locations->by_spelling, chain)) == NO_ID) {
    spellings[count] = chain;
    links[count++] = take_link(locations->context, &chain);
  }
  const SourceLocation *location = known == NO_ID ? NULL : locations->known.items[known];
  while (count--) {
    links[count].inlined_at = location;
    location = builder_keep_location(locations->builder, links[count]);
    name_map_set(&locations->by_spelling, spellings[count], locations->known.count);
    PUSH(locations->builder->scratch, locations->known, location);
  }
  return location ? *location : (SourceLocation){0};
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

static SourceLocation take_commented(const void *context, Text *chain) {
  (void)context;
  const char *call = text_find(*chain, " @[");
  Text file = take(chain, call ? (uint32_t)(call - chain->start) : chain->length);
  if (eat(chain, " @[")) {
    chain->length -= last_char(*chain) == ']';
    *chain = trim(*chain);
  }
  uint32_t last, before;
  if (!take_last_number(&file, &last))
    return (SourceLocation){0};
  bool has_column = take_last_number(&file, &before);
  SourceLocation location = {file, has_column ? before : last, has_column ? last : 0};
  return location.line ? location : (SourceLocation){0};
}

SourceLocation location_in_comment(Locations *locations, Text comment) {
  eat_through(&comment, "dbg:");
  const char *variable_line = text_find(comment, " line no:");
  return read_chain(locations, variable_line ? text_between(comment.start, variable_line) : comment,
                    take_commented);
}
