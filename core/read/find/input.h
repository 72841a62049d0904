// The functions that were found in a text, none of which has been parsed yet.
#ifndef NEXTUSE_READ_FIND_INPUT_H
#define NEXTUSE_READ_FIND_INPUT_H

#include "ir/function.h"

typedef struct {
  Text name;
  Text pass; // From a dump's banner, or empty.
  uint32_t first_line, last_line;
  Id ir_order; // Its place among the definitions of the IR section, or NO_ID.
  bool cut;    // Its end should be marked and is not, as when a log stops inside its last dump.

  Sources *sources;

  // The rest is for reading it.
  const struct Search *search;
  const void *body;      // What its language needs.
  uint32_t lines_beside; // Lines next to it that look like more of its code, and are skipped.
} FunctionSource;

typedef struct {
  ARRAY(FunctionSource) functions; // In the order of the text.
} Input;

typedef struct {
  Text triple; // Overrides the target that the text names or suggests; may be empty.
} ReadOptions;

#endif
