#include "analysis/verdict/advice.h"

enum { LEAST_MARGIN = 4, MARGIN_DIVISOR = 16, LARGE_DYNAMIC_BLOCK = 32 };

static uint32_t with_margin(uint32_t room) {
  return room - MIN(MAX(room / MARGIN_DIVISOR, LEAST_MARGIN), room / 2);
}

uint32_t comfortable_demand(Cap cap) {
  return with_margin(cap.room);
}

static Advice with_result(Advice advice, uint32_t vgprs, uint32_t sgprs) {
  advice.cap = find_cap(&advice.launch).registers;
  advice.waves = find_waves(&advice.launch, MIN(vgprs, advice.cap), sgprs).count;
  return advice;
}

// Takes one step against what sets the cap. False when there is none to take.
static bool loosen(Launch *launch, CapCause cause, SourceLanguage language) {
  switch (cause) {
  case CAP_WAVES_PER_EU:
    ask_for_waves(launch, launch->least_waves - 1, language);
    if (!heeds_waves_per_eu(launch) || launch->least_waves == 1)
      ask_for_waves(launch, 0, language);
    return true;
  case CAP_WORKGROUP:
    // Triton would give each of the fewer threads a larger part of the tile.
    if (language == SOURCE_TRITON)
      return false;
    launch->most_threads = 1U << (31 - __builtin_clz(launch->most_threads - 1));
    launch->least_threads = MIN(launch->least_threads, launch->most_threads);
    return true;
  case CAP_DYNAMIC_VGPRS:
    launch->dynamic_block = launch->dynamic_block < LARGE_DYNAMIC_BLOCK ? LARGE_DYNAMIC_BLOCK : 0;
    return true;
  case CAP_VGPR_REQUEST:
    launch->vgpr_request = 0;
    return true;
  case CAP_AGPR_LIMIT:
    launch->most_agprs = NO_ID;
    return true;
  case CAP_HARDWARE:
    break;
  }
  return false;
}

Advice raise_cap(const Setting *setting, uint32_t demand, uint32_t sgprs) {
  Launch launch = setting->launch, best = launch;
  Cap first = find_cap(&launch), cap = first, highest = first;
  while (demand > comfortable_demand(cap) && loosen(&launch, cap.cause, setting->language)) {
    cap = find_cap(&launch);
    if (cap.room > highest.room) {
      best = launch;
      highest = cap;
    }
  }
  if (highest.room == first.room || demand > highest.room)
    return (Advice){0};
  return with_result((Advice){ADVICE_RAISE_CAP, best, .stays_tight = demand > comfortable_demand(highest)},
                     demand, sgprs);
}

// Addresses and the like do not shrink with a thread's part of the tile, so this allows for a fifth of them.
static uint32_t doubled_warps(const Setting *setting, uint32_t demand) {
  Launch launch = setting->launch;
  launch.most_threads *= 2;
  if (setting->language != SOURCE_TRITON || !setting->knows_workgroup ||
      launch.most_threads > LARGEST_WORKGROUP)
    return 0;
  return demand / 5 * 3 <= comfortable_demand(find_cap(&launch)) ? launch.most_threads / launch.wave_size : 0;
}

Advice cut_registers(const Setting *setting, uint32_t demand, uint32_t sgprs) {
  uint32_t goal = comfortable_demand(find_cap(&setting->launch));
  // It fits and is spilled all the same, so the trouble is the moving of values through AGPRs.
  bool avoids_agprs = demand <= goal;
  if (avoids_agprs)
    goal = with_margin(MIN(setting->launch.processor->addressable, find_cap(&setting->launch).registers));
  if (demand <= goal)
    return (Advice){0};
  Advice advice = {ADVICE_FEWER_REGISTERS, setting->launch, .fewer_vgprs = demand - goal,
                   .doubled_warps = doubled_warps(setting, demand), .avoids_agprs = avoids_agprs};
  return with_result(advice, goal, sgprs);
}

// The most bytes that give more waves than now, or 0.
static uint32_t lds_for_more_waves(Launch launch, uint32_t waves) {
  uint32_t enough = 0, too_much = launch.lds;
  // Where compilers differ, the later ones give LDS in steps, as the hardware does.
  launch.llvm_23 = true;
  while (too_much - enough > 1) {
    launch.lds = enough + (too_much - enough) / 2;
    if (find_waves(&launch, 0, 0).allowed[LIMIT_LDS] > waves)
      enough = launch.lds;
    else
      too_much = launch.lds;
  }
  return enough;
}

Advice gain_waves(const Setting *setting, uint32_t vgprs, uint32_t sgprs) {
  Advice advice = {ADVICE_MORE_WAVES, setting->launch};
  Launch *launch = &advice.launch;
  Waves now = find_waves(launch, vgprs, sgprs);
  if (is_limited_by(&now, LIMIT_VGPR)) {
    advice.fewer_vgprs = vgprs - vgprs_for_waves(launch, now.count + 1);
  } else if (is_limited_by(&now, LIMIT_SGPR)) {
    while (advice.fewer_sgprs < sgprs &&
           find_waves(launch, vgprs, sgprs - advice.fewer_sgprs).count == now.count)
      advice.fewer_sgprs++;
  } else if (is_limited_by(&now, LIMIT_LDS)) {
    launch->lds = lds_for_more_waves(*launch, now.count);
    launch->compiled_lds = MIN(launch->compiled_lds, launch->lds);
  } else if (is_limited_by(&now, LIMIT_ATTRIBUTE)) {
    ask_for_waves(launch, 0, setting->language);
  }
  advice = with_result(advice, vgprs - advice.fewer_vgprs, sgprs - advice.fewer_sgprs);
  return advice.waves > now.count ? advice : (Advice){0};
}
