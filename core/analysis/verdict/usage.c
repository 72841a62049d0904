#include "analysis/verdict/usage.h"

// The calling convention. A callee may overwrite the first 40 VGPRs. Above them, runs of 8 that it
// must keep take turns with runs of 8 that it need not, and it must keep all AGPRs but the first 32.
enum { FREE_VGPRS = 40, RUN = 8, FREE_AGPRS = 32, THREAD_ID_VGPR = 31 };
// More than so many scalar values go to the lanes of VGPRs.
enum { ALLOCATABLE_SGPRS = 102 };

// How far up the allocator gets when it gives this many values only every other run.
static uint32_t spread_over_runs(uint32_t values, bool starts_with_own_run) {
  return FREE_VGPRS + values + (values - 1) / RUN * RUN + (starts_with_own_run ? 0 : RUN);
}

// A callee saves what it must keep, so it first takes all the registers that it need not.
static uint32_t callee_vgprs(const Footprint *footprint, const Processor *processor, Cap cap) {
  uint32_t demand = footprint->demand.need;
  bool shares_file = processor->agprs == AGPRS_SHARED_FILE;
  uint32_t limit = MIN(shares_file && footprint->halves_file ? cap.registers / 2 : cap.registers, 256);
  if (demand <= FREE_VGPRS || limit < FREE_VGPRS + 2 * RUN)
    return demand;
  uint32_t free_above = (limit - FREE_VGPRS) / (2 * RUN) * RUN, above = demand - FREE_VGPRS;
  uint32_t saved_in_agprs = shares_file && above > free_above ? MIN(above - free_above, FREE_AGPRS) : 0;
  return MAX(demand, spread_over_runs(MIN(above, free_above), false) + saved_in_agprs);
}

static uint32_t expected_vgprs(const Footprint *footprint, const Launch *launch, Cap cap) {
  const Processor *processor = launch->processor;
  RegisterCounts needed = footprint->registers;
  uint32_t vgprs = footprint->demand.need;
  if (footprint->callable)
    vgprs = callee_vgprs(footprint, processor, cap);
  else if (processor->agprs != AGPRS_NONE && footprint->stage == CODE_VIRTUAL)
    vgprs = counted_vgprs(processor, needed.vgprs, needed.agprs);
  if (footprint->stage == CODE_VIRTUAL && needed.sgprs > ALLOCATABLE_SGPRS)
    vgprs += (needed.sgprs - ALLOCATABLE_SGPRS + launch->wave_size - 1) / launch->wave_size;
  return MIN(vgprs, cap.registers);
}

// Values that outlive a call go where the convention keeps them. LLVM compiles callees first, so where
// it has them all, it can also use any register that they leave alone.
static uint32_t vgprs_for_calls(const Footprint *own, const Callees *callees, uint32_t callee_vgprs) {
  bool passes_thread_id = callees->incomplete;
  for (uint32_t i = 0; i < callees->list.count; i++)
    passes_thread_id |= callees->list.items[i]->footprint.takes_thread_id;
  uint32_t kept = own->across_calls ? spread_over_runs(own->across_calls, true) : 0;
  if (!callees->incomplete)
    kept = MIN(kept, callee_vgprs + own->across_calls);
  return MAX(kept, passes_thread_id ? THREAD_ID_VGPR + 1U : 0);
}

Usage expected_usage(const Footprint *own, const Callees *callees, const Launch *launch, Cap cap) {
  Usage usage = {.sgprs = own->registers.sgprs};
  for (uint32_t i = 0; i < callees->list.count; i++) {
    const Footprint *footprint = &callees->list.items[i]->footprint;
    uint32_t vgprs = expected_vgprs(footprint, launch, cap);
    if (vgprs > usage.vgprs)
      usage = (Usage){vgprs, usage.sgprs, callees->list.items[i]};
    usage.sgprs = MAX(usage.sgprs, footprint->registers.sgprs);
  }
  uint32_t vgprs =
      MAX(expected_vgprs(own, launch, cap), MIN(vgprs_for_calls(own, callees, usage.vgprs), cap.registers));
  if (vgprs >= usage.vgprs)
    usage = (Usage){vgprs, usage.sgprs};
  usage.sgprs = MIN(usage.sgprs, ALLOCATABLE_SGPRS) + launch->processor->special_sgprs;
  return usage;
}

bool overlooks_callees(const Footprint *own, const Callees *callees) {
  return own->stage == CODE_ALLOCATED && !own->callable && own->calls_by_convention && own->across_calls &&
         !callees->incomplete && own->registers.vgprs <= spread_over_runs(own->across_calls, true) + RUN;
}

const Callee *widest_callee(const Footprint *own, const Callees *callees) {
  const Callee *widest = NULL;
  for (uint32_t i = 0; i < callees->list.count; i++) {
    RegisterCounts most = widest ? widest->footprint.registers : own->registers;
    RegisterCounts its = callees->list.items[i]->footprint.registers;
    if (its.vgprs + its.agprs > most.vgprs + most.agprs)
      widest = callees->list.items[i];
  }
  return widest;
}

static RegisterCounts shown_by_code(const Footprint *own, const Callees *callees,
                                    const Processor *processor) {
  if (own->stage == CODE_COUNTS)
    return (RegisterCounts){NO_ID, NO_ID, NO_ID};
  RegisterCounts most = {0, own->registers.agprs, own->registers.sgprs};
  for (uint32_t i = 0; i < callees->list.count; i++) {
    RegisterCounts its = callees->list.items[i]->footprint.registers;
    most =
        (RegisterCounts){MAX(most.vgprs, its.vgprs), MAX(most.agprs, its.agprs), MAX(most.sgprs, its.sgprs)};
  }
  uint32_t vgprs = own->registers.vgprs;
  if (overlooks_callees(own, callees))
    vgprs = MIN(vgprs, MAX(own->demand.need, vgprs_for_calls(own, callees, most.vgprs)));
  most.vgprs = MAX(most.vgprs, vgprs);
  most.sgprs = processor ? most.sgprs + processor->special_sgprs : NO_ID;
  return most;
}

RegisterCounts used_registers(const Footprint *own, const Callees *callees, const CompilerCounts *counts,
                              const Processor *processor) {
  RegisterCounts used = shown_by_code(own, callees, processor);
  if (counts->sgprs != NO_ID)
    used.sgprs = counts->sgprs;
  // The compiler leaves the AGPRs out where a processor has none.
  if (counts->agprs != NO_ID || counts->vgprs != NO_ID || counts->all_vgprs != NO_ID)
    used.agprs = counts->agprs == NO_ID ? 0 : counts->agprs;
  if (counts->vgprs != NO_ID) {
    used.vgprs = counts->vgprs;
  } else if (counts->all_vgprs != NO_ID) {
    // The metadata's one figure has the VGPRs rounded up, so the code's is better where the two agree.
    bool agrees = processor && used.vgprs != NO_ID &&
                  counted_vgprs(processor, used.vgprs, used.agprs) == counts->all_vgprs;
    bool includes_agprs = !processor || processor->agprs == AGPRS_SHARED_FILE;
    if (!agrees)
      used.vgprs = counts->all_vgprs - (includes_agprs ? MIN(used.agprs, counts->all_vgprs) : 0);
  }
  return used;
}
