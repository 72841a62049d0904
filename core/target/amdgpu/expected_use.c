#include "target/amdgpu/expected_use.h"

#include "target/amdgpu/occupancy.h"
#include "target/amdgpu/registers.h"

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
static uint32_t callee_vgprs(const Launch *launch, const CodeUse *code, RegisterLimit limit) {
  bool shares_file = family_of(launch)->agprs == AGPRS_SHARED_FILE;
  bool gets_half = shares_file && code->stated->launch.own[HALVES_FILE];
  uint32_t most = MIN(gets_half ? limit.registers / 2 : limit.registers, 256);
  if (code->pressure <= FREE_VGPRS || most < FREE_VGPRS + 2 * RUN)
    return code->pressure;
  uint32_t free_above = (most - FREE_VGPRS) / (2 * RUN) * RUN, above = code->pressure - FREE_VGPRS;
  uint32_t saved_in_agprs = shares_file && above > free_above ? MIN(above - free_above, FREE_AGPRS) : 0;
  return MAX(code->pressure, spread_over_runs(MIN(above, free_above), false) + saved_in_agprs);
}

static uint32_t expected_vgprs(const Launch *launch, const CodeUse *code, RegisterLimit limit) {
  uint32_t vgprs = code->pressure, sgprs = code->registers[AMDGPU_SGPR];
  if (code->stated->callable)
    vgprs = callee_vgprs(launch, code, limit);
  else if (family_of(launch)->agprs != AGPRS_NONE && code->stage == CODE_VIRTUAL)
    vgprs = amdgpu_count_vector(launch, code->registers);
  if (code->stage == CODE_VIRTUAL && sgprs > ALLOCATABLE_SGPRS)
    vgprs += (sgprs - ALLOCATABLE_SGPRS + launch->wave_size - 1) / launch->wave_size;
  return MIN(vgprs, limit.registers);
}

// Values that outlive a call go where the convention keeps them. LLVM compiles callees first, so where
// it has them all, it can also use any register that they leave alone.
uint32_t vgprs_for_calls(const CallTree *code, uint32_t callee_vgprs) {
  bool passes_thread_id = code->incomplete;
  for (uint32_t i = 0; i < code->callee_count; i++)
    passes_thread_id |= code->callees[i]->stated->launch.own[TAKES_THREAD_ID];
  uint32_t across = code->own->across_calls, kept = across ? spread_over_runs(across, true) : 0;
  if (!code->incomplete)
    kept = MIN(kept, callee_vgprs + across);
  return MAX(kept, passes_thread_id ? THREAD_ID_VGPR + 1U : 0);
}

RegisterUse amdgpu_expect_use(const Launch *launch, const CallTree *code, RegisterLimit limit) {
  uint32_t vgprs = 0, sgprs = code->own->registers[AMDGPU_SGPR];
  for (uint32_t i = 0; i < code->callee_count; i++) {
    vgprs = MAX(vgprs, expected_vgprs(launch, code->callees[i], limit));
    sgprs = MAX(sgprs, code->callees[i]->registers[AMDGPU_SGPR]);
  }
  vgprs = MAX(vgprs, MIN(vgprs_for_calls(code, vgprs), limit.registers));
  sgprs = MIN(sgprs, ALLOCATABLE_SGPRS) + family_of(launch)->special_sgprs;
  if (launch->own[SGPR_REQUEST])
    sgprs = MIN(sgprs, launch->own[SGPR_REQUEST]);
  return (RegisterUse){MAX(vgprs, expected_vgprs(launch, code->own, limit)), sgprs};
}

bool overlooks_callees(const CallTree *code) {
  const CodeUse *own = code->own;
  return own->stage == CODE_ALLOCATED && !own->stated->callable && own->calls_by_convention &&
         own->across_calls && !code->incomplete &&
         own->registers[AMDGPU_VGPR] <= spread_over_runs(own->across_calls, true) + RUN;
}
