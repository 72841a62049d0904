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
  const Arena *arena; // For counting the work of going through its lines.
  Text text;          // The pasted text itself when it needed no change.
  // The text before lost line breaks were restored. These replace other bytes, so offsets agree.
  const char *unbroken;
  ARRAY(Shift) shifts;
  Position first_noise; // The first colour code, odd space or HTML entity; line 0 when there is none.
} Source;

const Source *clean_source(Arena *arena, Text pasted);

// How many of these items, whose `field` is a number that rises, have it below `wanted`.
#define COUNT_BELOW(array, field, wanted)                                                                    \
  ((array).count ? count_below(&(array).items->field, sizeof(*(array).items), (array).count, wanted) : 0)
uint32_t count_below(const uint32_t *first, size_t stride, uint32_t count, uint32_t wanted);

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

Position position_in_line(const Source *source, const Line *line, const char *at);
// Counts lines from the start, so it is for a single message.
Position position_in_source(const Source *source, const char *at);

#endif
