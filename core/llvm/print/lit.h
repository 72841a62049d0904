// RUN and CHECK lines that make a .mir file a test of LLVM's next-use analysis.
#ifndef NEXTUSE_LLVM_PRINT_LIT_H
#define NEXTUSE_LLVM_PRINT_LIT_H

#include "distance/model.h"
#include "llvm/print/lit_source.h"

typedef struct {
  const LitSource *source;
  Ids functions; // Those to keep, in the order of the text.
  ModelKind model;
  Text cpu;
  uint32_t wave_size; // 0 for the CPU's own.
} LitTest;

// Writes the RUN lines and the code, and gives the prefix that the checks must have.
const char *put_lit_head(Buffer *out, Arena *arena, const LitTest *test);
// Call it for each function, in the order of LLVM's answers. `arena` is for scratch.
void put_lit_checks(Buffer *out, Arena *arena, const Flow *flow, ModelKind model, const char *prefix);

#endif
