// The JSON of LLVM's amdgpu-next-use-printer, line for line.
#ifndef NEXTUSE_LLVM_PRINT_JSON_H
#define NEXTUSE_LLVM_PRINT_JSON_H

#include "llvm/model/llvm.h"

typedef struct {
  LlvmSwitches switches;
  bool verbose;
  bool def_to_use; // `verbose` implies it.
} LlvmJsonOptions;

// Writes one function's document, which like LLVM's has no line break after it. The function must
// be one that LLVM takes. Gives false when LLVM itself would crash or hang on it; a warning says so.
bool put_llvm_json(Buffer *out, const Flow *flow, LlvmJsonOptions options, Diagnostics *diagnostics);

#endif
