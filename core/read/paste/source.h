// The pasted text, cleaned of what terminals and web pages add, and the way back from any byte
// of it to its place as pasted.
#ifndef NEXTUSE_READ_PASTE_SOURCE_H
#define NEXTUSE_READ_PASTE_SOURCE_H

#include "support/diagnostics.h"
#include "support/scan.h"

// From `offset` in the clean text on, the pasted text is `removed` bytes ahead.
typedef struct {
  uint32_t offset, removed;
} Shift;

typedef struct {
  Text text; // The pasted text itself when it needed no change.
  // The text before lost line breaks were restored. These replace other bytes, so offsets agree.
  const char *unbroken;
  ARRAY(Shift) shifts;
  uint32_t first_noise; // The offset of the first colour code, odd space or HTML entity, or NO_ID.
} Source;

Source clean_source(Arena *arena, Text pasted);

typedef struct {
  Text text;          // Without its line break.
  const char *origin; // The start of its line as pasted, which may hold several lines.
  uint32_t number;    // As pasted.
} Line;

// A run of lines. Copy it to look ahead.
typedef struct {
  const Source *source;
  const char *next, *end;
  const char *origin;
  uint32_t number;
} Lines;

Lines source_lines(const Source *source);
bool next_line(Lines *lines, Line *line);
// Moves to the next line that holds `wanted`, or to the end, far quicker than next_line would.
void skip_to_line_with(Lines *lines, char wanted);

// Likewise moves past the lines that start with "# CHECK", as megabytes of a test may.
void skip_check_lines(Lines *lines);

static inline Lines lines_before(Lines lines, Lines stop) {
  lines.end = stop.next;
  return lines;
}

Place place_in_line(const Source *source, const Line *line, const char *at);
// Counts lines from the start, so it is for a single message.
Place place_in_source(const Source *source, const char *at);

#endif
