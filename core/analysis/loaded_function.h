// One function with its flow facts, and the models and analyses that have been asked for so far.
#ifndef NEXTUSE_ANALYSIS_LOADED_FUNCTION_H
#define NEXTUSE_ANALYSIS_LOADED_FUNCTION_H

#include "analysis/fill/fill.h"
#include "distance/model.h"
#include "read/read.h"

typedef struct {
  Arena *arena;             // Holds all of it.
  const Function *function; // NULL when it could not be read; `diagnostics` says why.
  const Flow *flow;
  Diagnostics diagnostics;
  Violation not_for_llvm; // Why LLVM's models do not take it.
  Model *models[MODEL_COUNT];
  const RealSpills *spills;
  const FullPressure *full;
  Charges *charges;
} LoadedFunction;

// Lives in a new child of `parent`; arena_free(loaded->arena) frees it.
LoadedFunction *load_function(Arena *parent, const FunctionSource *source, ReadOptions options);
// What `auto` stands for. A note says so when only its size keeps a function from `graphics`.
ModelKind default_model(const LoadedFunction *loaded, Diagnostics *diagnostics);
// Diagnoses why not.
bool suits_llvm(const LoadedFunction *loaded, Diagnostics *diagnostics);
// Gives NULL after diagnosing why the model does not take this function.
Model *loaded_model(LoadedFunction *loaded, ModelKind kind, Diagnostics *diagnostics);
const RealSpills *loaded_spills(LoadedFunction *loaded);
const FullPressure *loaded_full_pressure(LoadedFunction *loaded);
Charges *loaded_charges(LoadedFunction *loaded);
Fill fill_at_peak(Arena *arena, LoadedFunction *loaded, Bank bank);

#endif
