// The expressions that LLVM leaves for the assembler where a figure depends on what a function calls, as in
// ".set k.num_vgpr, max(41, f.num_vgpr)".
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_EXPRESSIONS_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_EXPRESSIONS_H

#include "support/map.h"

typedef struct {
  NameMap by_name; // Into `values`.
  ARRAY(int64_t) values;
} KnownSymbols;

// False for a symbol that is not known, and for what takes more knowledge of the target, as occupancy() does.
bool evaluate(Text expression, const KnownSymbols *symbols, Text cpu, int64_t *value);

#endif
