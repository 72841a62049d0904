// The JSON of LLVM's amdgpu-next-use-printer, line for line.
#ifndef NEXTUSE_LLVM_PRINT_JSON_H
#define NEXTUSE_LLVM_PRINT_JSON_H

#include "llvm/model/llvm.h"

typedef struct {
  LlvmSwitches switches;
  bool verbose;
  bool def_to_use; // `verbose` implies it.
  // If given, it is called after each row, and may take what has been written out of the buffer.
  void (*after_row)(void *context);
  void *context;
} LlvmJsonOptions;

// Writes one function's document, which like LLVM's has no line break after it. The function must
// be one that LLVM takes. Gives false when LLVM itself would crash or hang on it; a warning says so.
bool put_llvm_json(Buffer *out, const Flow *flow, LlvmJsonOptions options, Diagnostics *diagnostics);
// What `put_llvm_json` would give and diagnose with `verbose`, at less cost.
bool llvm_gives_answer(Arena *arena, const Flow *flow, LlvmSwitches switches, Diagnostics *diagnostics);

#endif
