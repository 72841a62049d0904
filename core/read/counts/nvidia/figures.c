#include "read/counts/nvidia/figures.h"

Figures *new_figures(Arena *arena, FigureList *list, FigureSource source, Text name, Text target,
                     Position position) {
  Figures *figures = NEW(arena, Figures);
  *figures = (Figures){name, target, source, position, position.line};
  for (NvidiaFigure figure = 0; figure < NVIDIA_FIGURE_COUNT; figure++)
    figures->values[figure] = NO_ID;
  PUSH(arena, *list, figures);
  return figures;
}

Text take_architecture(Text *text) {
  while (eat_through(text, "sm_")) {
    const char *start = text->start - strlen("sm_");
    uint32_t digits = take_while(text, is_digit).length;
    take(text, first_char(*text) == 'a' || first_char(*text) == 'f');
    if ((digits == 2 || digits == 3) && !is_word_char(first_char(*text)))
      return text_between(start, text->start);
  }
  return (Text){0};
}

uint32_t architecture_number(Text name) {
  uint32_t number = 0;
  return eat(&name, "sm_") && take_number(&name, &number) ? number : 0;
}

bool is_system_function(Text name) {
  return is_listed(name, "vprintf vfprintf malloc free __assertfail __cuda_syscall_*");
}
