#include "target/nvidia/register_limit.h"

#include "target/nvidia/architectures.h"

const Lever LAUNCH_BOUNDS_LEVER = {
    "workgroup",
    "workgroup",
    "workgroup",
    {{"__launch_bounds__({})", "launch at most {} threads and say so with __launch_bounds__({})"}}};

// Several numbers of blocks can give one limit, so the cause names none.
static const Lever BLOCKS_LEVER = {
    "min-blocks",
    "min-blocks",
    "minBlocks",
    {{"the second number of __launch_bounds__", "lower the second number of __launch_bounds__ to {}",
      "remove the second number of __launch_bounds__"}}};

static const Lever REGISTER_LEVER = {
    "register-limit",
    "attribute",
    "maxRegisters",
    {{"__maxnreg__ or -maxrregcount", "raise __maxnreg__ or -maxrregcount to {}",
      "remove __maxnreg__ or -maxrregcount"},
     [SOURCE_TRITON] = {"maxnreg={}", "set maxnreg={}", "remove maxnreg"}}};

static const Lever UNSEEN_LEVER = {
    "register-limit",
    "attribute",
    "maxRegisters",
    {{"a setting that the input does not show",
      "allow it {} registers, with __launch_bounds__, __maxnreg__ or -maxrregcount"},
     [SOURCE_TRITON] = {.to_set = "allow it {} registers, with maxnreg or a lower num_warps"}}};

const Lever SHARED_MEMORY_LEVER = {
    "lds", .field = "lds",
    .words = {{.to_set = "cut its shared memory to {} bytes"},
              [SOURCE_TRITON] = {.to_set = "cut its shared memory to {} bytes, with smaller block sizes"}}};

static void lower_to(RegisterLimit *limit, uint32_t registers, Change cause) {
  if (registers < limit->registers)
    *limit = (RegisterLimit){registers, registers, registers, cause};
}

// ptxas ignores a number of blocks that no SM could hold.
RegisterLimit nvidia_find_limit(const Launch *launch) {
  RegisterLimit limit = {UINT32_MAX};
  lower_to(&limit, MOST_NVIDIA_REGISTERS, (Change){&HARDWARE_LEVER});
  uint32_t warps = warps_in_block(launch);
  if (warps)
    lower_to(&limit, nvidia_registers_for_waves(launch, warps),
             launch->language == SOURCE_TRITON ? (Change){&NUM_WARPS_LEVER, warps}
                                               : (Change){&LAUNCH_BOUNDS_LEVER, launch->most_threads});
  if (launch->least_waves && launch->least_waves <= launch->processor->most_waves)
    lower_to(&limit, nvidia_registers_for_waves(launch, launch->least_waves),
             (Change){&BLOCKS_LEVER, launch->least_waves / MAX(warps, 1)});
  if (launch->register_request)
    lower_to(&limit, launch->register_request,
             (Change){launch->own[IS_INFERRED] ? &UNSEEN_LEVER : &REGISTER_LEVER, launch->register_request});
  limit.room = limit.direct = MAX(limit.registers, launch->own[GROUP_LIMIT]);
  return limit;
}

// __launch_bounds__ overrides -maxrregcount, and cannot stand with __maxnreg__.
void explain_limit(Launch *launch, uint32_t limit) {
  uint32_t warps = warps_in_block(launch);
  if (limit >= nvidia_find_limit(launch).registers)
    return;
  bool has_bounds =
      warps && launch->least_threads != launch->most_threads && launch->language != SOURCE_TRITON;
  for (uint32_t blocks = 2; has_bounds && blocks * warps <= launch->processor->most_waves; blocks++)
    if (nvidia_registers_for_waves(launch, blocks * warps) == limit) {
      launch->least_waves = blocks * warps;
      return;
    }
  launch->register_request = limit;
}

Change nvidia_ask_for_waves(Launch *launch, uint32_t warps) {
  launch->least_waves = warps;
  return (Change){&BLOCKS_LEVER, warps / MAX(warps_in_block(launch), 1)};
}

// Only the steps at which the occupancy falls are worth a stop.
static uint32_t next_register_step(const Launch *launch) {
  uint32_t warps = launch->processor->most_waves;
  while (warps > 1 && nvidia_registers_for_waves(launch, warps) <= launch->register_request)
    warps--;
  return nvidia_registers_for_waves(launch, warps);
}

// Triton's num_warps is no lever here, since each of the fewer threads would hold more of the tile.
Change nvidia_loosen(Launch *launch, const Lever *cause) {
  uint32_t warps = MAX(warps_in_block(launch), 1);
  if (cause == &BLOCKS_LEVER)
    return nvidia_ask_for_waves(launch, (launch->least_waves - 1) / warps * warps);
  if (cause == &LAUNCH_BOUNDS_LEVER) {
    launch->most_threads = 1U << (31 - __builtin_clz(launch->most_threads - 1));
    launch->least_threads = MIN(launch->least_threads, launch->most_threads);
    return (Change){cause, launch->most_threads};
  }
  if (cause != &REGISTER_LEVER && cause != &UNSEEN_LEVER)
    return (Change){0};
  uint32_t step = next_register_step(launch);
  launch->register_request = step > launch->register_request ? step : 0;
  return (Change){cause, launch->register_request};
}
