#include "read/assembly/source_files.h"

#include "read/assembly/words.h"

void add_source_file(SourceFiles *files, Text operands) {
  uint32_t number;
  if (!take_number(&operands, &number))
    return;
  Text name = {0};
  for (int i = 0; i < 2 && (skip_blanks(&operands), first_char(operands) == '"'); i++)
    name = take_symbol(&operands);
  number_map_set(&files->by_number, number, files->names.count);
  PUSH(files->by_number.arena, files->names, name);
}

SourceLocation location_of_loc(Arena *arena, const SourceFiles *files, Text operands) {
  uint32_t numbers[3] = {0};
  for (size_t i = 0; i < COUNT_OF(numbers) && take_number(&operands, &numbers[i]); i++)
    skip_blanks(&operands);
  if (!numbers[1])
    return (SourceLocation){0};
  Id file = number_map_get(&files->by_number, numbers[0]);
  Text name = file == NO_ID ? text_of(format_string(arena, "file %u", numbers[0])) : files->names.items[file];
  return (SourceLocation){name, numbers[1], numbers[2]};
}
