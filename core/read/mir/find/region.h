// Where a function stands in the text, which is all that finding it leaves for reading it.
#ifndef NEXTUSE_READ_MIR_FIND_REGION_H
#define NEXTUSE_READ_MIR_FIND_REGION_H

#include "read/mir/body.h"

typedef struct {
  Form form;
  Margin margin;
  Position position;
  Lines code;
  bool is_listing; // LLVM's pressure listing, which only looks like MIR.
  bool closed;     // Its end is marked, so that it was not cut short.

  Lines keys_before, keys_after; // YAML's other keys.
  uint32_t key_indent;
  Position second_body; // Line 0 unless that key is repeated.
  const Module *module; // NULL without an IR section.

  Text properties; // What follows the name in a dump's first line.
} Region;

#endif
