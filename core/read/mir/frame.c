#include "read/mir/frame.h"

#include "read/mir/symbols.h"

Id declare_stack_object(Reader *reader, bool fixed, uint32_t number, Slot slot) {
  slot.name = numbered_name(reader->scratch, fixed ? "%fixed-stack." : "%stack.", number);
  return builder_slot(&reader->builder, slot);
}

Id find_stack_object(Reader *reader, Text reference) {
  Text rest = reference;
  eat_through(&rest, ".");
  take_while(&rest, is_digit);
  // Only a variable has a name. Fixed objects are arguments, unless they are found to save a register.
  bool is_private = first_char(rest) == '.' || text_starts_with(reference, "%fixed");
  Id id = builder_slot(&reader->builder, (Slot){.name = text_between(reference.start, rest.start)});
  if (is_private)
    builder_explain_slot(&reader->builder, id, SLOT_PRIVATE, SLOT_IN_MEMORY);
  return id;
}

void note_variable_size(Reader *reader, Position position) {
  builder_add_property(&reader->builder, text_of("variable-sized"), text_of("true"), position);
}

// "fi#2: size=4, align=4, at location [SP+8]". The fixed objects come first, and have negative numbers.
void read_frame_object(Reader *reader, Text line) {
  uint32_t number, size = 0;
  bool fixed = eat(&line, "fi#-");
  if (!(fixed || eat(&line, "fi#")) || !take_number(&line, &number))
    return;
  number = fixed ? reader->fixed_object_count++ : number;
  if (text_find(line, " dead"))
    return;
  if (text_find(line, "variable sized"))
    note_variable_size(reader, reader->body->position);
  bool has_size = eat_through(&line, "size=") && take_number(&line, &size);
  declare_stack_object(reader, fixed, number,
                       (Slot){.size = size, .use = has_size ? SLOT_UNKNOWN : SLOT_PRIVATE});
}
