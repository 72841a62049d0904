// The variables of a Triton kernel, from its .ttir or .ttgir. From Triton 3.5 on, an operation's location
// has the name that its statement assigns to.
#ifndef NEXTUSE_READ_SOURCES_TRITON_IR_H
#define NEXTUSE_READ_SOURCES_TRITON_IR_H

#include "read/sources/variable.h"
#include "support/map.h"

typedef struct {
  NameMap by_place; // Into `list`.
  ARRAY(Variable) list;
} TritonVariables;

// The text must outlive the result.
TritonVariables read_triton_variables(Arena *arena, Text text);
Variable triton_variable_at(const TritonVariables *variables, Text file, uint32_t line);

#endif
