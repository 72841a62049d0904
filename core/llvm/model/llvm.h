// LLVM 23's two models, `graphics` and `compute`, number for number. docs/models.md has the rules.
#ifndef NEXTUSE_LLVM_MODEL_LLVM_H
#define NEXTUSE_LLVM_MODEL_LLVM_H

#include "llvm/model/sweep.h"

// Why LLVM's pass does not take the function.
Violation llvm_violation(Arena *arena, const Flow *flow);
// By an estimate: more than a few seconds, or a noticeable time that is ten times the exact model's.
bool llvm_would_take_long(const Flow *flow);

LlvmSwitches llvm_preset(ModelKind kind);
// After a whole sweep, says where LLVM itself would crash or hang, and what debug instructions do.
// Gives whether LLVM has an answer.
bool diagnose_sweep(const Sweep *sweep, Diagnostics *diagnostics);

// Sweeps the whole function once, after which rows can be asked for in any order.
Model *llvm_model_new(Arena *arena, const Flow *flow, ModelKind kind);

#endif
