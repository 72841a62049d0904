// One function with its flow facts, and the models that have been asked for so far.
#ifndef NEXTUSE_DISTANCE_ANALYSIS_H
#define NEXTUSE_DISTANCE_ANALYSIS_H

#include "distance/model.h"
#include "read/read.h"

typedef struct {
  Arena *arena;             // Holds all of it.
  const Function *function; // NULL when it could not be read; `diagnostics` says why.
  const Flow *flow;
  Diagnostics diagnostics;
  Objection not_for_llvm; // Why LLVM's models do not take it.
  Model *models[MODEL_COUNT];
} Analysis;

// Lives in a new child of `parent`; arena_free(analysis->arena) frees it.
Analysis *analysis_new(Arena *parent, const FunctionSource *source, ReadOptions options);
// What `auto` stands for. A note says so when only its size keeps a function from `graphics`.
ModelKind analysis_default_model(const Analysis *analysis, Diagnostics *diagnostics);
// Diagnoses why not.
bool analysis_suits_llvm(const Analysis *analysis, Diagnostics *diagnostics);
// Gives NULL after diagnosing why the model does not take this function.
Model *analysis_model(Analysis *analysis, ModelKind kind, Diagnostics *diagnostics);

#endif
