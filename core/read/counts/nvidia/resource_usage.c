#include "read/counts/nvidia/resource_usage.h"

static uint32_t number_after(Text line, const char *key) {
  uint32_t number;
  return eat_through(&line, key) && take_number(&line, &number) ? number : NO_ID;
}

static void read_figures(Figures *figures, Text line) {
  uint32_t *values = figures->values;
  // Only a kernel has parameters in constant memory.
  if (text_find(line, "CONSTANT[0]") || text_find(line, "SAMPLER:"))
    values[NVIDIA_KERNEL] = text_find(line, "CONSTANT[0]") != NULL;
  values[NVIDIA_REGISTERS] = number_after(line, "REG:");
  values[NVIDIA_SHARED_SECTION] = number_after(line, "SHARED:");
  // A number at the end of a line may have lost digits.
  if (text_find(line, "SHARED:"))
    values[NVIDIA_STACK] = number_after(line, "STACK:");
  if (text_find(line, "STACK:UNKNOWN"))
    values[NVIDIA_STACK_GROWS] = 1;
}

// Before it is linked, code that was compiled with -rdc shows a stack of 0 whatever it has.
static void doubt_unlinked(FigureList *list, uint32_t first) {
  bool has_callee = false, has_stack = false;
  for (uint32_t i = first; i < list->count; i++) {
    has_callee |= list->items[i]->values[NVIDIA_KERNEL] == 0;
    has_stack |= list->items[i]->values[NVIDIA_STACK] != 0;
  }
  for (uint32_t i = first; has_callee && !has_stack && i < list->count; i++)
    list->items[i]->values[NVIDIA_STACK] = NO_ID;
}

void find_resource_usage(Arena *arena, Lines lines, FigureList *list) {
  if (!text_find(lines.source->text, " STACK:"))
    return;
  Text name = {0}, target = {0};
  Position position = {0};
  uint32_t first = list->count;
  for (Line line; next_line(&lines, &line);) {
    Text text = trim(line.text);
    if (eat_through(&text, "arch = "))
      target = take_architecture(&text);
    if (text_ends_with(text, "Resource usage:")) {
      doubt_unlinked(list, first);
      first = list->count;
    }
    if (!name.length)
      position = position_in_line(lines.source, &line, text.start);
    if (last_char(text) == ':' && eat_through(&text, "Function ")) {
      name = trim((Text){text.start, text.length - 1});
    } else if (number_after(text, "REG:") != NO_ID && text_find(text, " STACK:")) {
      read_figures(new_figures(arena, list, FROM_RESOURCE_USAGE, name, target, position), text);
      LAST(*list)->last_line = line.number;
      name = (Text){0};
    }
  }
  doubt_unlinked(list, first);
}
