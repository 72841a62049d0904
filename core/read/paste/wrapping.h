// Tells that a terminal, a mailer or `fold` has wrapped some lines. Where a line then ended, and whether a
// blank stood there, can only be guessed, so such text is refused and not mended.
#ifndef NEXTUSE_READ_PASTE_WRAPPING_H
#define NEXTUSE_READ_PASTE_WRAPPING_H

#include "read/paste/clean.h"

// What a language makes of a line without its margin.
typedef enum {
  SHAPE_OTHER,   // Nothing that it would start a line with.
  SHAPE_HEADING, // What may stand at the left edge: a label, a key, a banner.
  SHAPE_CODE,    // It starts as a line of code does.
} LineShape;

typedef struct {
  LineShape (*shape)(Arena *scratch, Text text);
  GoesOn *goes_on; // Such a break does no harm, since join_broken_lines mends it.
} LineSyntax;

// The first line that reaches the width of the widest and is followed by what can only be its rest, or
// line 0. Less is proof enough for lines that are `suspect` already, because some could not be read.
Position find_wrapped_line(Arena *arena, Lines lines, const Margin *margin, const LineSyntax *syntax,
                           bool suspect);

#endif
