// From clean lines of AMDGPU assembly or disassembly to functions.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_FUNCTIONS_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_FUNCTIONS_H

#include "ir/function.h"
#include "read/find/hints.h"
#include "read/paste/clean.h"

typedef struct AssemblyBody AssemblyBody;

typedef struct {
  Text name; // Empty for a fragment that has none.
  uint32_t first_line, last_line;
  const AssemblyBody *body;
} AssemblyFunction;

typedef ARRAY(AssemblyFunction) AssemblyFunctions;

// The stretches are all the parts of one text that hold assembly, in order. What one of them states
// about a kernel goes to the code of that name in another. A kernel that has figures and no code is a
// function too. The lines and the hints must last as long as the result.
AssemblyFunctions split_assembly(Arena *arena, const CleanLines *stretches, uint32_t count,
                                 const Hints *hints);

// Gives NULL after diagnosing an error.
Function *read_assembly(Arena *arena, const AssemblyBody *body, Text name, Diagnostics *diagnostics);

#endif
