// What a parser sees: lines from which all that pasting added is gone, each of which knows where it
// came from. Margins, slot indexes and outer blanks are off, and
// blank lines, the lines that a diff removes and a reply between quoted lines are left out.
#ifndef NEXTUSE_READ_PASTE_CLEAN_H
#define NEXTUSE_READ_PASTE_CLEAN_H

#include "read/paste/margin.h"

typedef struct {
  Text text;          // Never empty. It lives as long as the input, so it needs no copy.
  const char *origin; // These two are for position_in_clean_line.
  uint32_t number;
  uint32_t indent; // In columns after the margin. It may have been lost, or be off by one.
  uint32_t column; // Where it starts as pasted, if `text` is a rewritten copy; else 0.
  bool indexed;    // It had a slot index.
  bool omission;   // "...", "<snip>", a diff's "@@" and the like. YAML's end looks the same.
} CleanLine;

typedef struct {
  const Source *source;
  CleanLine *items;
  uint32_t count;
} CleanLines;

// The lines that cleaning left out and that the user must hear of.
typedef struct {
  Position first_removed; // By a diff; line 0 when there is none.
  ARRAY(CleanLine) asides;
  // The function's lines as pasted, in which to look for wrapping; all zeros when there are none.
  Lines lines;
  const Margin *margin;
  Position wrapped; // A wrapped line outside them that bears on the function; line 0 when there is none.
} LeftOut;

// Adds to `left_out`, which starts as all zeros. The margin must last as long as it.
CleanLines clean_lines(Arena *arena, Lines lines, const Margin *margin, LeftOut *left_out);

// The part of what was left out of these lines that concerns one function among them.
LeftOut left_out_between(CleanLines lines, const LeftOut *all, uint32_t first_line, uint32_t last_line);

// The line with another text, which must last as long as the input.
CleanLine rewritten_line(CleanLines lines, const CleanLine *line, Text text);

// Whether the language leaves no doubt that `next` is the rest of `line`, after a blank.
typedef bool GoesOn(Text line, Text next);
// Joins such lines in place. Their texts go in `arena`.
void join_broken_lines(Arena *arena, CleanLines *lines, GoesOn *goes_on);

// `at` points into the line's text, or to its end.
static inline Position position_in_clean_line(CleanLines lines, const CleanLine *line, const char *at) {
  if (line->column)
    return (Position){line->number, line->column + (uint32_t)(at - line->text.start)};
  return position_in_line(lines.source, &(Line){line->text, line->origin, line->number}, at);
}

// Whether the input stops right there, without even a line break, as a text that was cut off does.
static inline bool ends_input(CleanLines lines, const CleanLine *line, const char *at) {
  if (line->column)
    return false;
  Text rest = text_between(at, text_end(lines.source->text));
  skip_blanks(&rest);
  return rest.length == 0;
}

static inline CleanLines clean_lines_between(CleanLines lines, uint32_t first, uint32_t end) {
  return (CleanLines){lines.source, first < end ? lines.items + first : NULL, end - first};
}

#endif
