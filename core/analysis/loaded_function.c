#include "analysis/loaded_function.h"

#include "distance/exact.h"
#include "support/progress.h"
#include "llvm/model/llvm.h"

enum { DEEPEST_LOOP = 10000 };

static bool within_limits(const Flow *flow, Diagnostics *diagnostics) {
  for (Id loop = 0; loop < flow->loops.list.count; loop++)
    if (flow->loops.list.items[loop].depth > DEEPEST_LOOP) {
      diagnose(diagnostics, NU_ERROR,
               flow->function->blocks.items[flow->loops.list.items[loop].header].position,
               "loops are nested deeper than the limit of %d", DEEPEST_LOOP);
      return false;
    }
  return true;
}

LoadedFunction *load_function(Arena *parent, const FunctionSource *source, ReadOptions options) {
  Arena *arena = arena_new(parent);
  LoadedFunction *loaded = NEW(arena, LoadedFunction);
  *loaded = (LoadedFunction){.arena = arena, .diagnostics = {.arena = arena}};
  Function *function = read_function(arena, source, options, &loaded->diagnostics);
  if (!function)
    return loaded;
  function->sources = source->sources;
  progress_to(arena, PHASE_READING, 1, 1);
  const Flow *flow = flow_new(arena, function, &loaded->diagnostics);
  progress_to(arena, PHASE_FLOW, 1, 1);
  if (!within_limits(flow, &loaded->diagnostics))
    return loaded;
  loaded->function = function;
  loaded->flow = flow;
  loaded->not_for_llvm = llvm_violation(arena, flow);
  return loaded;
}

static bool has_virtual_registers(const Flow *flow) {
  for (Id reg = 0; reg < flow->function->registers.count; reg++)
    if (!flow->function->registers.items[reg].physical && flow->rows.mention_rank[reg] != NO_ID)
      return true;
  return false;
}

ModelKind default_model(const LoadedFunction *loaded, Diagnostics *diagnostics) {
  if (loaded->not_for_llvm.reason || !is_ssa(loaded->function) || !has_virtual_registers(loaded->flow))
    return MODEL_EXACT;
  if (!llvm_would_take_long(loaded->flow))
    return MODEL_GRAPHICS;
  diagnose(diagnostics, NU_NOTE, loaded->function->position,
           "the graphics model would take long on a function of this size, so the exact model is used; "
           "choose graphics to have it anyway");
  return MODEL_EXACT;
}

bool suits_llvm(const LoadedFunction *loaded, Diagnostics *diagnostics) {
  Violation violation = loaded->not_for_llvm;
  if (violation.reason)
    diagnose(
        diagnostics, NU_ERROR, violation.position,
        "LLVM's next-use analysis does not take '%.*s', because %s; the exact model does (--model exact)",
        TEXT_ARGS(loaded->function->name), violation.reason);
  return !violation.reason;
}

Model *loaded_model(LoadedFunction *loaded, ModelKind kind, Diagnostics *diagnostics) {
  if (kind != MODEL_EXACT && !suits_llvm(loaded, diagnostics))
    return NULL;
  if (!loaded->models[kind])
    loaded->models[kind] = kind == MODEL_EXACT ? exact_model_new(loaded->arena, loaded->flow)
                                               : llvm_model_new(loaded->arena, loaded->flow, kind);
  return loaded->models[kind];
}

const RealSpills *loaded_spills(LoadedFunction *loaded) {
  if (!loaded->spills)
    loaded->spills = find_real_spills(loaded->arena, loaded->flow);
  return loaded->spills;
}

const FullPressure *loaded_full_pressure(LoadedFunction *loaded) {
  if (!loaded->full)
    loaded->full = measure_full_pressure(loaded->arena, loaded_spills(loaded));
  return loaded->full;
}

Charges *loaded_charges(LoadedFunction *loaded) {
  if (!loaded->charges)
    loaded->charges = find_charges(loaded->arena, loaded_full_pressure(loaded));
  return loaded->charges;
}

Fill fill_at_peak(Arena *arena, LoadedFunction *loaded, Bank bank) {
  return find_fill(arena, loaded_charges(loaded), full_peak(loaded_full_pressure(loaded), bank).row, bank);
}
