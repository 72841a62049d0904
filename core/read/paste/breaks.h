// Putting back line breaks that were lost. Each takes the place of another byte, so offsets stay.
#ifndef NEXTUSE_READ_PASTE_BREAKS_H
#define NEXTUSE_READ_PASTE_BREAKS_H

#include "read/paste/source.h"

// `(Breaks){arena, source}` has none yet.
typedef struct {
  Arena *arena;
  const Source *source;
  char *copy; // Of the source's text; made at the first break.
} Breaks;

// `at` points into the source's text.
void put_break(Breaks *breaks, const char *at);
// In a string of JSON or of a program the breaks are still there, as "\n". False if this is no such line.
bool break_at_escapes(Breaks *breaks, Text line);
// A Jupyter notebook has each line of an output as a string of its own. Any other source is given back.
const Source *unquote_notebook(Arena *arena, const Source *source);

#endif
