// Puts together lines that a terminal, a mailer or `fold` has wrapped. Wrapping tears headings, YAML
// and IR as well as code, so it is undone for a whole passage, before its functions are sought again.
//
// A passage counts as wrapped only when it proves so: some line of code that fills its width goes
// on in a piece that could not stand alone, and the two make a whole line.
#ifndef NEXTUSE_READ_PASTE_WRAPPED_H
#define NEXTUSE_READ_PASTE_WRAPPED_H

#include "read/paste/width.h"

// Lines that one program may have wrapped: all of a text, or what stands between two fences.
typedef struct {
  Lines lines;
  Lines code; // From where code is known to start.
  Margin margin;
  ShapeOfLine *shape;
} Passage;

// Gives a new source with the lines joined, or NULL when no passage is wrapped. Line numbers stay,
// since a blank line stands in for each piece that has moved up. The passages are in order.
Source *join_wrapped_lines(Arena *arena, const Source *source, const Passage *passages, uint32_t count);

// The first line that proves the passage wrapped, or line 0. Unlike the above it looks at all its lines.
Position find_wrapped_line(Arena *scratch, const Passage *passage);

#endif
