#include "target/amdgpu/occupancy.h"

#include "target/amdgpu/levers.h"
#include "target/amdgpu/registers.h"

enum {
  KIB = 1024,
  MOST_DYNAMIC_BLOCKS = 8,
  TRAP_HANDLER_SGPRS = 16,
  AGPR_ALIGNMENT = 4, // In a shared file, the AGPRs start at a multiple of this.
};

static uint32_t divide_up(uint32_t number, uint32_t divisor) {
  return number / divisor + (number % divisor != 0);
}

static uint32_t round_up(uint32_t number, uint32_t step) {
  return (uint32_t)MIN((uint64_t)divide_up(number, step) * step, UINT32_MAX);
}

static uint32_t clamp(uint32_t number, uint32_t least, uint32_t most) {
  return MIN(MAX(number, least), most);
}

static uint32_t round_down(uint32_t number, uint32_t step) {
  return number / step * step;
}

static uint32_t vgpr_file(const Launch *launch) {
  return family_of(launch)->vgprs * 64U / launch->wave_size;
}

static uint32_t vgpr_step(const Launch *launch) {
  return launch->own[DYNAMIC_BLOCK] ? launch->own[DYNAMIC_BLOCK]
                                    : family_of(launch)->step * 64U / launch->wave_size;
}

uint32_t counted_vgprs(const Launch *launch, uint32_t vgprs, uint32_t agprs) {
  if (family_of(launch)->agprs == AGPRS_SHARED_FILE && agprs)
    return round_up(vgprs, AGPR_ALIGNMENT) + agprs;
  return family_of(launch)->agprs == AGPRS_OWN_FILE ? MAX(vgprs, agprs) : vgprs;
}

uint32_t amdgpu_count_vector(const Launch *launch, const uint32_t registers[BANK_REG]) {
  return counted_vgprs(launch, registers[AMDGPU_VGPR], registers[AMDGPU_AGPR]);
}

// The most that a wave can have, as counted_vgprs counts.
static uint32_t hardware_vgprs(const Launch *launch) {
  return family_of(launch)->addressable * (family_of(launch)->agprs == AGPRS_SHARED_FILE ? 2U : 1U);
}

uint32_t amdgpu_registers_for_waves(const Launch *launch, uint32_t waves) {
  return MIN(round_down(vgpr_file(launch) / MAX(waves, 1), vgpr_step(launch)), hardware_vgprs(launch));
}

uint32_t waves_for_vgprs(const Launch *launch, uint32_t vgprs) {
  return clamp(vgpr_file(launch) / round_up(MAX(vgprs, 1), vgpr_step(launch)), 1,
               launch->processor->most_waves);
}

static uint32_t waves_for_sgprs(const Launch *launch, uint32_t sgprs) {
  SgprFile file = family_of(launch)->sgprs;
  if (file == SGPRS_PER_WAVE)
    return launch->processor->most_waves;
  bool small = file == SGPRS_FILE_512;
  sgprs = file == SGPRS_ALWAYS_96 ? 96 : MAX(sgprs, 1);
  uint32_t waves = 0;
  if (launch->own[LLVM_23])
    waves = (small ? 512 : 800) /
            (round_up(sgprs, small ? 8 : 16) + (launch->own[TRAP_HANDLER] ? TRAP_HANDLER_SGPRS : 0));
  else if (small)
    waves = sgprs > 80 ? 5 : MIN(512 / round_up(sgprs, 8), 10);
  else
    waves = MAX(800 / sgprs, 7);
  return clamp(waves, 1, launch->processor->most_waves);
}

// What the workgroups that share SIMDs share besides is halved in CU mode.
static uint32_t shared_amount(const Launch *launch, uint32_t amount) {
  return launch->own[CU_MODE] && family_of(launch)->has_cu_mode ? amount / 2 : amount;
}

static uint32_t simd_count(const Launch *launch) {
  return shared_amount(launch, 4);
}

static uint32_t waves_in_workgroup(const Launch *launch) {
  return divide_up(launch->most_threads, launch->wave_size);
}

static uint32_t groups_that_fit(const Launch *launch, uint32_t waves_in_group, uint32_t lds) {
  const Family *family = family_of(launch);
  uint32_t bytes = launch->own[LLVM_23] ? round_up(lds, family->lds_step) : lds;
  uint32_t groups = MIN(launch->processor->most_waves * simd_count(launch) / waves_in_group,
                        shared_amount(launch, family->lds_kib * KIB) / MAX(bytes, 1));
  // A group of one wave needs no barrier.
  return waves_in_group == 1 ? groups : MIN(groups, shared_amount(launch, family->barriers));
}

// The most that any workgroup size in the range gives.
static uint32_t waves_for_groups(const Launch *launch, uint32_t lds) {
  uint32_t slots = launch->processor->most_waves * simd_count(launch);
  uint32_t small = divide_up(launch->least_threads, launch->wave_size);
  uint32_t large = waves_in_workgroup(launch);
  uint32_t small_groups = groups_that_fit(launch, small, lds);
  uint32_t total = large * groups_that_fit(launch, large, lds);
  if (total < small * small_groups)
    total = small_groups * MIN(slots / small_groups, large);
  return clamp(divide_up(total, simd_count(launch)), 1, launch->processor->most_waves);
}

// A workgroup runs all at once, so each SIMD must hold its share of the group's waves.
static uint32_t waves_of_one_group(const Launch *launch) {
  uint32_t waves = divide_up(waves_in_workgroup(launch), simd_count(launch));
  return clamp(waves, 1, waves_for_groups(launch, launch->compiled_lds));
}

static uint32_t most_waves_asked(const Launch *launch) {
  return launch->most_waves ? launch->most_waves : launch->processor->most_waves;
}

bool heeds_waves_per_eu(const Launch *launch) {
  return launch->least_waves >= waves_of_one_group(launch) &&
         launch->least_waves <= waves_for_groups(launch, launch->compiled_lds) &&
         launch->least_waves <= most_waves_asked(launch) &&
         most_waves_asked(launch) <= launch->processor->most_waves;
}

// The compiler holds the waves down by claiming registers, so it can only reach the steps of these.
static uint32_t reachable_waves(const Launch *launch, uint32_t most) {
  return waves_for_vgprs(launch, amdgpu_registers_for_waves(launch, most));
}

static void lower_limit(RegisterLimit *limit, uint32_t registers, Change cause) {
  if (registers < limit->registers)
    *limit = (RegisterLimit){.registers = registers, .cause = cause};
}

// LLVM raises a request so low that it would give more waves than are allowed.
static uint32_t requested_vgprs(const Launch *launch) {
  uint32_t request = launch->register_request * (family_of(launch)->agprs == AGPRS_SHARED_FILE ? 2 : 1);
  uint32_t most = waves_for_groups(launch, launch->compiled_lds);
  most = reachable_waves(launch, heeds_waves_per_eu(launch) ? MIN(most, most_waves_asked(launch)) : most);
  return most < launch->processor->most_waves ? MAX(request, amdgpu_registers_for_waves(launch, most + 1) + 1)
                                              : request;
}

static Change workgroup_setting(const Launch *launch) {
  if (launch->language == SOURCE_TRITON)
    return (Change){&NUM_WARPS_LEVER, waves_in_workgroup(launch)};
  bool is_default = launch->most_threads == LARGEST_WORKGROUP && launch->least_threads == 1 &&
                    launch->known.workgroup == BASIS_READ;
  return (Change){is_default ? &DEFAULT_WORKGROUP_LEVER : &WORKGROUP_LEVER, launch->most_threads};
}

RegisterLimit amdgpu_find_limit(const Launch *launch) {
  const Family *family = family_of(launch);
  RegisterLimit limit = {.registers = hardware_vgprs(launch), .cause = {&HARDWARE_LEVER}};
  lower_limit(&limit, amdgpu_registers_for_waves(launch, waves_of_one_group(launch)),
              workgroup_setting(launch));
  if (heeds_waves_per_eu(launch))
    lower_limit(&limit, amdgpu_registers_for_waves(launch, launch->least_waves),
                (Change){&WAVES_PER_EU_LEVER, launch->least_waves});
  uint32_t block = launch->own[DYNAMIC_BLOCK], agpr_bound = launch->own[AGPR_BOUND];
  if (block)
    lower_limit(&limit, block * MOST_DYNAMIC_BLOCKS, (Change){&DYNAMIC_VGPRS_LEVER, block});
  if (launch->register_request)
    lower_limit(&limit, requested_vgprs(launch), (Change){&NUM_VGPR_LEVER, launch->register_request});
  if (family->agprs == AGPRS_SHARED_FILE && agpr_bound)
    lower_limit(&limit, family->addressable + round_up(agpr_bound - 1, AGPR_ALIGNMENT),
                (Change){&AGPR_ALLOC_LEVER, agpr_bound - 1});
  limit.room = limit.registers * (family->agprs == AGPRS_OWN_FILE ? 2 : 1);
  limit.direct = MIN(limit.registers, family->addressable);
  return limit;
}

// LLVM 23 also claims SGPRs to hold the waves down, and where their steps are coarser, it overshoots.
static uint32_t after_claiming_sgprs(const Launch *launch, uint32_t waves) {
  if (!launch->own[LLVM_23] || waves == launch->processor->most_waves)
    return waves;
  for (uint32_t sgprs = 1; sgprs <= 100; sgprs++)
    if (waves_for_sgprs(launch, sgprs) <= waves)
      return waves_for_sgprs(launch, sgprs);
  return waves;
}

uint32_t whole_workgroups(const Launch *launch, uint32_t waves) {
  uint32_t in_group = waves_in_workgroup(launch);
  // Whatever a compiler counts, the hardware gives LDS in steps.
  return MIN(waves * simd_count(launch) / in_group,
             groups_that_fit(launch, in_group, round_up(launch->lds, family_of(launch)->lds_step)));
}

Waves amdgpu_find_waves(const Launch *launch, RegisterUse use) {
  uint32_t most = launch->processor->most_waves;
  uint32_t without_lds = waves_for_groups(launch, 0), with_lds = waves_for_groups(launch, launch->lds);
  uint32_t asked = heeds_waves_per_eu(launch) ? reachable_waves(launch, most_waves_asked(launch)) : most;
  Waves waves = {.allowed = {
                     [LIMIT_VECTOR] = waves_for_vgprs(launch, use.vector),
                     [LIMIT_SCALAR] = waves_for_sgprs(launch, use.scalar),
                     [LIMIT_LDS] = with_lds < without_lds ? after_claiming_sgprs(launch, with_lds) : most,
                     [LIMIT_WORKGROUP] = after_claiming_sgprs(launch, without_lds),
                     [LIMIT_REQUEST] = after_claiming_sgprs(launch, asked),
                     [LIMIT_HARDWARE] = most,
                 }};
  waves.count = most;
  for (WaveLimit limit = 0; limit < LIMIT_COUNT; limit++)
    waves.count = MIN(waves.count, waves.allowed[limit]);
  waves.resident =
      divide_up(whole_workgroups(launch, waves.count) * waves_in_workgroup(launch), simd_count(launch));
  return waves;
}

uint32_t amdgpu_most_threads(const Launch *launch, uint32_t registers) {
  return MIN(waves_for_vgprs(launch, registers) * simd_count(launch) * launch->wave_size, LARGEST_WORKGROUP);
}

uint32_t amdgpu_room_in_share(const Launch *launch, uint32_t share, const uint32_t registers[BANK_REG]) {
  const Family *family = family_of(launch);
  uint32_t agprs = family->agprs == AGPRS_NONE ? 0 : MIN(registers[AMDGPU_AGPR], family->addressable);
  if (agprs > share)
    return 0;
  return MIN(family->agprs == AGPRS_SHARED_FILE ? round_down(share - agprs, AGPR_ALIGNMENT) : share,
             family->addressable);
}

// A shared file gives up VGPRs where that leaves at least half of them, and else splits the share.
void amdgpu_divide_share(const Launch *launch, uint32_t share, uint32_t registers[BANK_REG]) {
  uint32_t vgprs = registers[AMDGPU_VGPR], agprs = registers[AMDGPU_AGPR];
  uint32_t for_vgprs = share, for_agprs = family_of(launch)->agprs == AGPRS_NONE ? agprs : share;
  if (family_of(launch)->agprs == AGPRS_SHARED_FILE) {
    for_vgprs = round_down(share - MIN(agprs, share), AGPR_ALIGNMENT);
    if (for_vgprs < vgprs / 2 || for_vgprs == 0)
      for_vgprs = MAX(for_vgprs, MIN(round_up(vgprs, AGPR_ALIGNMENT), round_down(share / 2, AGPR_ALIGNMENT)));
    for_agprs = share - for_vgprs;
  }
  registers[AMDGPU_VGPR] = MIN(vgprs, for_vgprs);
  registers[AMDGPU_AGPR] = MIN(agprs, for_agprs);
}
