// AMDGPU as the verdict sees it.
#include "target/amdgpu/gpu.h"

#include "target/amdgpu/counts.h"
#include "target/amdgpu/expected_use.h"
#include "target/amdgpu/levers.h"
#include "target/amdgpu/occupancy.h"
#include "target/amdgpu/registers.h"
#include "target/amdgpu/requests.h"
#include "target/amdgpu/stated.h"

// Idle AGPRs, as far as the limit leaves room for them.
static uint32_t spare_registers(const Launch *launch, const Stated *stated, RegisterLimit limit) {
  if (family_of(launch)->agprs == AGPRS_NONE)
    return 0;
  uint32_t agprs = stated->used[AMDGPU_AGPR].value, taken = stated->used[AMDGPU_VGPR].value + agprs;
  return MIN(limit.room - MIN(taken, limit.room), limit.direct - MIN(agprs, limit.direct));
}

static void add_notes(Arena *arena, const Launch *launch, const CallTree *code, RegisterUse use,
                      Notes *notes) {
  // Before Triton 3.6, 1 is what a kernel gets whose author asked for nothing.
  if (launch->known.requests == BASIS_READ && launch->least_waves > 1 && !heeds_waves_per_eu(launch))
    PUSH(arena, *notes,
         format_string(arena,
                       "LLVM ignores a waves-per-eu of %u here: the workgroup, LDS or target rules it out.",
                       launch->least_waves));
  if (launch->known.requests == BASIS_ASSUMED && launch->language != SOURCE_TRITON)
    PUSH(arena, *notes,
         launch->register_request
             ? "Code that is built with -O0 also spills with few registers in use."
             : "amdgpu_num_vgpr can set the same limit. If the kernel has that, remove it instead.");
  Launch later = *launch;
  later.own[LLVM_23] = true;
  if (!launch->own[KNOWS_VERSION] &&
      amdgpu_find_waves(&later, use).count != amdgpu_find_waves(launch, use).count)
    PUSH(arena, *notes, "The occupancy is as LLVM 22 counts it; LLVM 23 counts fewer waves.");
  if (overlooks_callees(code))
    PUSH(arena, *notes,
         format_string(
             arena,
             "This MIR uses %u VGPRs, as -stop-after hides what callees leave alone; the figure is a "
             "forecast for a full compile.",
             code->own->registers[AMDGPU_VGPR]));
}

const Gpu AMDGPU_GPU = {
    .processors = AMDGPU_PROCESSORS,
    .words = {.wave = "wave",
              .unit = "SIMD",
              .workgroup = "workgroup",
              .lds = "LDS",
              .scratch = "scratch",
              .registers = "vector register",
              .to_second_file = "VGPRs to AGPRs",
              .to_lanes = "SGPRs to lanes of VGPRs",
              .request = "waves-per-eu",
              .request_flag = "--waves-per-eu",
              .request_option = "wavesPerEu",
              .most_request = 20,
              .to_get_code = {"give its assembly: compile with -save-temps -gline-tables-only",
                              [SOURCE_TRITON] = "give the .amdgcn file from Triton's cache"}},
    .spill_signs = {.marks_spills = "ScratchSize",
                    .stores = ".vgpr_spill_count",
                    .lane_stores = ".sgpr_spill_count",
                    .kernel_convention = "amdgpu_kernel"},
    .vector_bank = AMDGPU_VGPR,
    .scalar_bank = AMDGPU_SGPR,
    // It lowers neither the limit nor the waves on most processors.
    .assumed_workgroup = 256,
    .workgroup_lever = &WORKGROUP_LEVER,
    .lds_lever = &AMDGPU_LDS_LEVER,
    .own_tries = AMDGPU_TRIES,
    .read_stated = amdgpu_read_stated,
    .find_limit = amdgpu_find_limit,
    .find_waves = amdgpu_find_waves,
    .registers_for_waves = amdgpu_registers_for_waves,
    .most_threads = amdgpu_most_threads,
    .loosen = amdgpu_loosen,
    .ask_for_waves = amdgpu_ask_for_waves,
    .count_vector = amdgpu_count_vector,
    .room_in_share = amdgpu_room_in_share,
    .divide_share = amdgpu_divide_share,
    .count_used = amdgpu_count_used,
    .infer_launch = amdgpu_infer_launch,
    .expect_use = amdgpu_expect_use,
    .spare_registers = spare_registers,
    .add_notes = add_notes,
};
