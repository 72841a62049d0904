// The part of a text that may be shared: what its functions are read from, and nothing else of the log around
// them.
//
// No reader has to say which lines those are. A line that is in doubt is left out, and the rest is read
// again; it comes back only if a function then reads differently. So an excerpt gives the same results as its
// text.
#ifndef NEXTUSE_READ_EXCERPT_EXCERPT_H
#define NEXTUSE_READ_EXCERPT_EXCERPT_H

#include "read/find/input.h"

typedef struct {
  Text text;
  IdArray origins; // For each of its lines, the number that it had.
  uint32_t function_count;
  uint32_t lines_left_out; // Wholly or in part, and not blank.
  bool is_redacted;        // Paths were cut, or embedded source was removed.
} Excerpt;

// Of every function, or else of the one at the index `only` with all that it calls.
// NULL when no excerpt was found that reads the same.
const Excerpt *find_excerpt(Arena *arena, Text text, Id only);

#endif
