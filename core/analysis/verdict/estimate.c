#include "analysis/verdict/estimate.h"

#include "analysis/plan/plan.h"
#include "analysis/spills/unspilled.h"
#include "distance/exact.h"

static bool plan_traffic(Arena *scratch, Model *model, Bank bank, uint32_t limit, SpillTraffic *traffic) {
  const Function *function = model->flow->function;
  BankLimits budget = limit_on(function->machine, bank, limit);
  SpillPlan plan = plan_spills(scratch, model, &budget);
  for (uint32_t i = 0; i < plan.transfers.count; i++) {
    const Transfer *transfer = &plan.transfers.items[i];
    // As SpillTraffic counts.
    uint32_t size = function->machine->gpu
                        ? register_weight(&function->registers.items[transfer->reg], transfer->lanes)
                        : 1;
    *(transfer->reload ? &traffic->reloaded : &traffic->stored) += size;
    if (transfer->loop_depth)
      *(transfer->reload ? &traffic->reloaded_in_loops : &traffic->stored_in_loops) += size;
  }
  return plan.banks[bank].need != NULL;
}

// The exact model takes any function, so the estimate does not depend on which model is on show.
static bool plan_file(LoadedFunction *loaded, const Footprint *own, const FileVerdict *file,
                      SpillTraffic *traffic) {
  Arena *scratch = arena_new(loaded->arena);
  uint32_t room = file->limit.room;
  bool has_plan;
  if (own->use.stage == CODE_VIRTUAL) {
    // The plan takes one file at a time, so what a second one holds at the peak is set aside throughout.
    room -= MIN(own->use.pressure - own->use.registers[file->bank], room);
    Model *model = loaded_model(loaded, MODEL_EXACT, &(Diagnostics){.arena = scratch});
    has_plan = plan_traffic(scratch, model, file->bank, room, traffic);
  } else {
    const Flow *unspilled = unspill(scratch, loaded_spills(loaded)).flow;
    has_plan =
        unspilled && plan_traffic(scratch, exact_model_new(scratch, unspilled), file->bank, room, traffic);
  }
  arena_free(scratch);
  return has_plan;
}

// At least a store and a reload for each value that the worst call has no room for.
static void add_call_traffic(const Flow *flow, const FileVerdict *file, SpillTraffic *traffic) {
  CallPressure call = file->calls.call;
  uint32_t saved = 0;
  for (uint32_t weight = 0; saved < file->across_call.count && weight < call.firm_over; saved++)
    weight += file->across_call.items[saved].weight;
  traffic->stored = MAX(traffic->stored, saved);
  traffic->reloaded = MAX(traffic->reloaded, saved);
  if (saved && block_loop_depth(&flow->loops, flow->rows.list.items[call.row].block))
    traffic->reloaded_in_loops = MAX(traffic->reloaded_in_loops, saved);
}

bool estimate_spills(LoadedFunction *loaded, const Footprint *own, const FileVerdict *file,
                     SpillTraffic *traffic) {
  *traffic = (SpillTraffic){0};
  if (own->use.stage == CODE_COUNTS || own->pressure_is_least || !file->limit.room)
    return false;
  bool has_plan = !registers_over(file) || plan_file(loaded, own, file, traffic);
  add_call_traffic(loaded->flow, file, traffic);
  return has_plan;
}

void add_estimate(LoadedFunction *loaded, Verdict *verdict) {
  if (verdict->counted && verdict_gpu(verdict) && is_whole(&verdict->own))
    verdict->has_estimate = estimate_spills(loaded, &verdict->own, &verdict->files[0], &verdict->estimate);
}
