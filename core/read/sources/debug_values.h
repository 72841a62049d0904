// Where LLVM says that a variable is in a register: DBG_VALUE in MIR, and the comment that assembly has for
// it.
#ifndef NEXTUSE_READ_SOURCES_DEBUG_VALUES_H
#define NEXTUSE_READ_SOURCES_DEBUG_VALUES_H

#include "support/array.h"
#include "support/text.h"

typedef struct {
  uint32_t line; // Of the input.
  Text variable;
  Text reg; // As MIR spells it: "%5" or "$vgpr8_vgpr9".
} DebugValue;

typedef ARRAY(DebugValue) DebugValues;

// By rising line.
DebugValues read_debug_values(Arena *arena, Text input);

#endif
