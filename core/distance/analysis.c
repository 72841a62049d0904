#include "distance/analysis.h"

#include "distance/exact.h"
#include "llvm/model/llvm.h"

enum { DEEPEST_LOOP = 10000 };

// About three seconds of `graphics`.
static const uint64_t MOST_DEFAULT_WORK = 300000000;

static bool within_limits(const Flow *flow, Diagnostics *diagnostics) {
  for (Id loop = 0; loop < flow->loops.list.count; loop++)
    if (flow->loops.list.items[loop].depth > DEEPEST_LOOP) {
      diagnose(diagnostics, NU_ERROR, flow->function->blocks.items[flow->loops.list.items[loop].header].place,
               "loops are nested deeper than the limit of %d", DEEPEST_LOOP);
      return false;
    }
  return true;
}

Analysis *analysis_new(Arena *parent, const FunctionSource *source, ReadOptions options) {
  Arena *arena = arena_new(parent);
  Analysis *analysis = NEW(arena, Analysis);
  *analysis = (Analysis){.arena = arena, .diagnostics = {.arena = arena}};
  const Function *function = read_function(arena, source, options, &analysis->diagnostics);
  if (!function)
    return analysis;
  const Flow *flow = flow_new(arena, function, &analysis->diagnostics);
  if (!within_limits(flow, &analysis->diagnostics))
    return analysis;
  analysis->function = function;
  analysis->flow = flow;
  analysis->not_for_llvm = llvm_objection(arena, flow);
  return analysis;
}

static bool has_virtual_registers(const Flow *flow) {
  for (Id reg = 0; reg < flow->function->registers.count; reg++)
    if (!flow->function->registers.items[reg].physical && flow->rows.mention_rank[reg] != NO_ID)
      return true;
  return false;
}

ModelKind analysis_default_model(const Analysis *analysis, Diagnostics *diagnostics) {
  if (analysis->not_for_llvm.reason || !is_ssa(analysis->function) || !has_virtual_registers(analysis->flow))
    return MODEL_EXACT;
  if (llvm_work_estimate(analysis->flow) <= MOST_DEFAULT_WORK)
    return MODEL_GRAPHICS;
  diagnose(diagnostics, NU_NOTE, analysis->function->place,
           "the graphics model would take long on a function of this size, so the exact model is used; "
           "choose graphics to have it anyway");
  return MODEL_EXACT;
}

bool analysis_suits_llvm(const Analysis *analysis, Diagnostics *diagnostics) {
  Objection objection = analysis->not_for_llvm;
  if (objection.reason)
    diagnose(
        diagnostics, NU_ERROR, objection.place,
        "LLVM's next-use analysis does not take '%.*s', because %s; the exact model does (--model exact)",
        TEXT_ARGS(analysis->function->name), objection.reason);
  return !objection.reason;
}

Model *analysis_model(Analysis *analysis, ModelKind kind, Diagnostics *diagnostics) {
  if (kind != MODEL_EXACT && !analysis_suits_llvm(analysis, diagnostics))
    return NULL;
  if (!analysis->models[kind])
    analysis->models[kind] = kind == MODEL_EXACT ? exact_model_new(analysis->arena, analysis->flow)
                                                 : llvm_model_new(analysis->arena, analysis->flow, kind);
  return analysis->models[kind];
}
