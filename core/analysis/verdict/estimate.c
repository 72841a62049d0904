#include "analysis/verdict/estimate.h"

#include "analysis/spills/unspilled.h"
#include "distance/exact.h"
#include "target/amdgpu/registers.h"

void count_transfer(SpillTraffic *traffic, const Transfer *transfer, uint32_t size) {
  *(transfer->reload ? &traffic->reloaded : &traffic->stored) += size;
  if (transfer->loop_depth)
    *(transfer->reload ? &traffic->reloaded_in_loops : &traffic->stored_in_loops) += size;
}

static bool plan_traffic(Arena *scratch, Model *model, uint32_t vgprs, SpillTraffic *traffic) {
  const Function *function = model->flow->function;
  BankLimits budget = limit_on(function->machine, AMDGPU_VGPR, vgprs);
  SpillPlan plan = plan_spills(scratch, model, &budget);
  for (uint32_t i = 0; i < plan.transfers.count; i++) {
    const Transfer *transfer = &plan.transfers.items[i];
    count_transfer(traffic, transfer,
                   register_weight(&function->registers.items[transfer->reg], transfer->lanes));
  }
  return plan.banks[AMDGPU_VGPR].need != NULL;
}

bool estimate_spills(LoadedFunction *loaded, const Footprint *footprint, Cap cap, SpillTraffic *traffic) {
  *traffic = (SpillTraffic){0};
  if (footprint->stage == CODE_COUNTS)
    return false;
  if (footprint->demand.need <= cap.room)
    return true;
  // The exact model takes any function, so the estimate does not depend on which model is on show.
  Arena *scratch = arena_new(loaded->arena);
  bool has_plan;
  if (footprint->stage == CODE_VIRTUAL) {
    Model *model = loaded_model(loaded, MODEL_EXACT, &(Diagnostics){.arena = scratch});
    // The plan takes one bank at a time, so the AGPRs that are live at the peak are set aside throughout.
    has_plan = plan_traffic(scratch, model, cap.room - MIN(footprint->registers.agprs, cap.room), traffic);
  } else {
    const Flow *unspilled = unspilled_flow(scratch, loaded_spills(loaded));
    has_plan = unspilled && plan_traffic(scratch, exact_model_new(scratch, unspilled), cap.room, traffic);
  }
  arena_free(scratch);
  return has_plan;
}
