#include "target/processor.h"

#include "support/scan.h"

enum {
  KIB = 1024,
  MOST_DYNAMIC_BLOCKS = 8,
  TRAP_HANDLER_SGPRS = 16,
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

NamedProcessor find_processor(const Processor *list, Text name) {
  name = take_until(&name, ':');
  const char *after_triple = text_find(name, "-gfx");
  if (after_triple)
    name = text_between(after_triple + 1, text_end(name));
  for (const Processor *family = list; family && family->names && name.length; family++)
    if (is_listed(name, family->names) || is_listed(name, family->older_names))
      return (NamedProcessor){family, name};
  return (NamedProcessor){NULL, name};
}

ProcessorNames processor_names(const Processor *list) {
  return (ProcessorNames){list, .rest = list ? text_of(list->names) : (Text){0}};
}

bool next_processor_name(ProcessorNames *at) {
  if (!at->rest.length && (!at->family || !at->family[1].names))
    return false;
  if (!at->rest.length)
    at->rest = text_of((++at->family)->names);
  at->name = take_until(&at->rest, ' ');
  skip_blanks(&at->rest);
  return true;
}

bool has_wave_size(const Processor *processor, uint32_t wave_size) {
  return wave_size == 32 ? processor->wave_sizes != WAVES_OF_64
                         : wave_size == 64 && processor->wave_sizes != WAVES_OF_32;
}

static uint32_t vgpr_file(const Launch *launch) {
  return launch->processor->vgprs * 64U / launch->wave_size;
}

static uint32_t vgpr_step(const Launch *launch) {
  return launch->dynamic_block ? launch->dynamic_block : launch->processor->step * 64U / launch->wave_size;
}

uint32_t counted_vgprs(const Processor *processor, uint32_t vgprs, uint32_t agprs) {
  if (processor->agprs == AGPRS_SHARED_FILE && agprs)
    return round_up(vgprs, AGPR_ALIGNMENT) + agprs;
  return processor->agprs == AGPRS_OWN_FILE ? MAX(vgprs, agprs) : vgprs;
}

uint32_t hardware_vgprs(const Processor *processor) {
  return processor->addressable * (processor->agprs == AGPRS_SHARED_FILE ? 2U : 1U);
}

uint32_t vgprs_for_waves(const Launch *launch, uint32_t waves) {
  uint32_t step = vgpr_step(launch);
  return MIN(vgpr_file(launch) / waves / step * step, hardware_vgprs(launch->processor));
}

uint32_t waves_for_vgprs(const Launch *launch, uint32_t vgprs) {
  return clamp(vgpr_file(launch) / round_up(MAX(vgprs, 1), vgpr_step(launch)), 1,
               launch->processor->most_waves);
}

static uint32_t waves_for_sgprs(const Launch *launch, uint32_t sgprs) {
  SgprFile file = launch->processor->sgprs;
  if (file == SGPRS_PER_WAVE)
    return launch->processor->most_waves;
  bool small = file == SGPRS_FILE_512;
  sgprs = file == SGPRS_ALWAYS_96 ? 96 : MAX(sgprs, 1);
  uint32_t waves = 0;
  if (launch->llvm_23)
    waves = (small ? 512 : 800) /
            (round_up(sgprs, small ? 8 : 16) + (launch->trap_handler ? TRAP_HANDLER_SGPRS : 0));
  else if (small)
    waves = sgprs > 80 ? 5 : MIN(512 / round_up(sgprs, 8), 10);
  else
    waves = MAX(800 / sgprs, 7);
  return clamp(waves, 1, launch->processor->most_waves);
}

// What the workgroups that share SIMDs share besides is halved in CU mode.
static uint32_t shared_amount(const Launch *launch, uint32_t amount) {
  return launch->cu_mode && launch->processor->has_cu_mode ? amount / 2 : amount;
}

static uint32_t simd_count(const Launch *launch) {
  return shared_amount(launch, 4);
}

static uint32_t groups_that_fit(const Launch *launch, uint32_t waves_in_group, uint32_t lds) {
  const Processor *processor = launch->processor;
  uint32_t bytes = launch->llvm_23 ? round_up(lds, processor->lds_step) : lds;
  uint32_t groups = MIN(processor->most_waves * simd_count(launch) / waves_in_group,
                        shared_amount(launch, processor->lds_kib * KIB) / MAX(bytes, 1));
  // A group of one wave needs no barrier.
  return waves_in_group == 1 ? groups : MIN(groups, shared_amount(launch, processor->barriers));
}

// The most that any workgroup size in the range gives.
static uint32_t waves_for_groups(const Launch *launch, uint32_t lds) {
  uint32_t slots = launch->processor->most_waves * simd_count(launch);
  uint32_t small = divide_up(launch->least_threads, launch->wave_size);
  uint32_t large = divide_up(launch->most_threads, launch->wave_size);
  uint32_t small_groups = groups_that_fit(launch, small, lds);
  uint32_t total = large * groups_that_fit(launch, large, lds);
  if (total < small * small_groups)
    total = small_groups * MIN(slots / small_groups, large);
  return clamp(divide_up(total, simd_count(launch)), 1, launch->processor->most_waves);
}

// A workgroup runs all at once, so each SIMD must hold its share of the group's waves.
static uint32_t waves_of_one_group(const Launch *launch) {
  uint32_t waves = divide_up(divide_up(launch->most_threads, launch->wave_size), simd_count(launch));
  return clamp(waves, 1, waves_for_groups(launch, launch->compiled_lds));
}

bool heeds_waves_per_eu(const Launch *launch) {
  return launch->least_waves >= waves_of_one_group(launch) &&
         launch->least_waves <= waves_for_groups(launch, launch->compiled_lds) &&
         launch->least_waves <= launch->most_waves && launch->most_waves <= launch->processor->most_waves;
}

// The compiler holds the waves down by claiming registers, so it can only reach the steps of these.
static uint32_t reachable_waves(const Launch *launch, uint32_t most) {
  return waves_for_vgprs(launch, vgprs_for_waves(launch, most));
}

static void lower_cap(Cap *cap, uint32_t registers, CapCause cause) {
  if (registers < cap->registers)
    *cap = (Cap){.registers = registers, .cause = cause};
}

// LLVM raises a request so low that it would give more waves than are allowed.
static uint32_t requested_vgprs(const Launch *launch) {
  uint32_t request = launch->vgpr_request * (launch->processor->agprs == AGPRS_SHARED_FILE ? 2 : 1);
  uint32_t most = waves_for_groups(launch, launch->compiled_lds);
  most = reachable_waves(launch, heeds_waves_per_eu(launch) ? MIN(most, launch->most_waves) : most);
  return most < launch->processor->most_waves ? MAX(request, vgprs_for_waves(launch, most + 1) + 1) : request;
}

Cap find_cap(const Launch *launch) {
  const Processor *processor = launch->processor;
  Cap cap = {.registers = hardware_vgprs(processor), .cause = CAP_HARDWARE};
  lower_cap(&cap, vgprs_for_waves(launch, waves_of_one_group(launch)), CAP_WORKGROUP);
  if (heeds_waves_per_eu(launch))
    lower_cap(&cap, vgprs_for_waves(launch, launch->least_waves), CAP_WAVES_PER_EU);
  if (launch->dynamic_block)
    lower_cap(&cap, launch->dynamic_block * MOST_DYNAMIC_BLOCKS, CAP_DYNAMIC_VGPRS);
  if (launch->vgpr_request)
    lower_cap(&cap, requested_vgprs(launch), CAP_VGPR_REQUEST);
  if (processor->agprs == AGPRS_SHARED_FILE && launch->most_agprs < processor->addressable)
    lower_cap(&cap, processor->addressable + round_up(launch->most_agprs, AGPR_ALIGNMENT), CAP_AGPR_LIMIT);
  cap.room = cap.registers * (processor->agprs == AGPRS_OWN_FILE ? 2 : 1);
  return cap;
}

// LLVM 23 also claims SGPRs to hold the waves down, and where their steps are coarser, it overshoots.
static uint32_t after_claiming_sgprs(const Launch *launch, uint32_t waves) {
  if (!launch->llvm_23 || waves == launch->processor->most_waves)
    return waves;
  for (uint32_t sgprs = 1; sgprs <= 100; sgprs++)
    if (waves_for_sgprs(launch, sgprs) <= waves)
      return waves_for_sgprs(launch, sgprs);
  return waves;
}

Waves find_waves(const Launch *launch, uint32_t vgprs, uint32_t sgprs) {
  uint32_t most = launch->processor->most_waves;
  uint32_t without_lds = waves_for_groups(launch, 0), with_lds = waves_for_groups(launch, launch->lds);
  uint32_t asked = heeds_waves_per_eu(launch) ? reachable_waves(launch, launch->most_waves) : most;
  Waves waves = {.allowed = {
                     [LIMIT_VGPR] = waves_for_vgprs(launch, vgprs),
                     [LIMIT_SGPR] = waves_for_sgprs(launch, sgprs),
                     [LIMIT_LDS] = with_lds < without_lds ? after_claiming_sgprs(launch, with_lds) : most,
                     [LIMIT_WORKGROUP] = after_claiming_sgprs(launch, without_lds),
                     [LIMIT_ATTRIBUTE] = after_claiming_sgprs(launch, asked),
                     [LIMIT_HARDWARE] = most,
                 }};
  waves.count = most;
  for (WaveLimit limit = 0; limit < LIMIT_COUNT; limit++)
    waves.count = MIN(waves.count, waves.allowed[limit]);
  return waves;
}

bool is_limited_by(const Waves *waves, WaveLimit limit) {
  if (waves->count == waves->allowed[LIMIT_HARDWARE])
    return limit == LIMIT_HARDWARE;
  return waves->allowed[limit] == waves->count;
}
