// Instructions and operands as LLVM prints them after its liveness passes.
#ifndef NEXTUSE_LLVM_PRINT_INSTRUCTION_H
#define NEXTUSE_LLVM_PRINT_INSTRUCTION_H

#include "ir/function.h"

typedef struct LlvmPrinter LlvmPrinter;

// `dead_defs` has an item for each operand: true for a def that is not live after its row.
LlvmPrinter *llvm_printer_new(Arena *arena, const Function *function, const bool *dead_defs);

// These write plain text; quoting it for JSON is the caller's job.
void put_llvm_instruction(Buffer *out, LlvmPrinter *printer, Id id);
// The "use" of LLVM's verbose JSON: "implicit %p.sub0:vreg_64".
void put_llvm_operand(Buffer *out, LlvmPrinter *printer, Id operand);
// "%3" with LLVM's number, or "%name".
void put_llvm_register(Buffer *out, LlvmPrinter *printer, Id reg);

#endif
