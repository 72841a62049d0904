#include "distance/explanation.h"

void add_part(Explanation *explanation, PartKind kind, int64_t amount, const char *label_format, ...) {
  va_list arguments;
  va_start(arguments, label_format);
  const char *label = format_string_from(explanation->arena, label_format, arguments);
  va_end(arguments);
  PUSH(explanation->arena, explanation->parts, (Part){kind, amount, label});
}

void add_blocks_passed(Explanation *explanation, const Function *function, uint32_t first, int64_t amount) {
  uint32_t count = explanation->path.count - first;
  if (count == 0)
    return;
  Text from = function->blocks.items[explanation->path.items[first]].name;
  Text to = function->blocks.items[LAST(explanation->path)].name;
  if (count == 1)
    add_part(explanation, PART_BLOCKS_PASSED, amount, "through %.*s", TEXT_ARGS(from));
  else
    add_part(explanation, PART_BLOCKS_PASSED, amount, "through %u blocks, %.*s to %.*s", count,
             TEXT_ARGS(from), TEXT_ARGS(to));
}
