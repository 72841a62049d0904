// The registers that the text mentions, in the order of their first mention.
#ifndef NEXTUSE_READ_MIR_SYMBOLS_H
#define NEXTUSE_READ_MIR_SYMBOLS_H

#include "read/mir/reader.h"

// Such as "bb.3".
Text numbered_name(Arena *arena, const char *prefix, uint32_t number);
Id numbering_get(const Numbering *numbering, uint32_t number);
void numbering_set(Numbering *numbering, uint32_t number, Id id);
// `name` has its sign, and must outlive the function.
Id find_symbol(Reader *reader, Text name, Position position);
Id mention_symbol(Reader *reader, const Mention *mention, Position position);
void set_class(Reader *reader, Id id, Text class_name, Position position);

#endif
