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
  uint32_t from = function->blocks.items[explanation->path.items[first]].number;
  uint32_t to = function->blocks.items[LAST(explanation->path)].number;
  if (count == 1)
    add_part(explanation, PART_BLOCKS_PASSED, amount, "through bb.%u", from);
  else
    add_part(explanation, PART_BLOCKS_PASSED, amount, "through %u blocks, bb.%u to bb.%u", count, from, to);
}
