// Where a function stands in the text, which is all that finding it leaves for reading it.
#ifndef NEXTUSE_READ_FIND_REGION_H
#define NEXTUSE_READ_FIND_REGION_H

#include "read/mir/body.h"
#include "read/paste/margin.h"
#include "read/read.h"

struct FunctionBody {
  Form form;
  Margin margin;
  Place place;
  Lines code;
  bool is_listing; // LLVM's pressure listing, which only looks like MIR.
  bool closed;     // Its end is marked, so that it was not cut short.

  Lines keys_before, keys_after; // YAML's other keys.
  uint32_t key_indent;
  const Module *module; // NULL without an IR section.

  Text properties;    // What follows the name in a dump's first line.
  const Hints *hints; // From the text around the functions.
};

#endif
