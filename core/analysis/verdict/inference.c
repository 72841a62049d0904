#include "analysis/verdict/inference.h"

// An allocator that spills leaves a few registers unused at most, where wide values do not fit.
enum { MOST_LEFT_UNUSED = 7 };

bool stops_short(Cap cap, uint32_t vgprs) {
  return vgprs + MOST_LEFT_UNUSED < cap.registers;
}

static bool adopt_if_it_explains(Setting *setting, Launch launch, uint32_t vgprs) {
  Cap cap = find_cap(&launch);
  if (cap.registers < vgprs || stops_short(cap, vgprs))
    return false;
  setting->launch = launch;
  return true;
}

bool infer_cap(Setting *setting, uint32_t vgprs) {
  if (!stops_short(find_cap(&setting->launch), vgprs))
    return false;
  Launch launch = setting->launch;
  for (launch.most_threads = LARGEST_WORKGROUP;
       !setting->knows_workgroup && launch.most_threads > ASSUMED_WORKGROUP; launch.most_threads /= 2)
    if (adopt_if_it_explains(setting, launch, vgprs))
      return true;
  launch = setting->launch;
  ask_for_waves(&launch, waves_for_vgprs(&launch, vgprs), setting->language);
  return !setting->knows_waves_per_eu && adopt_if_it_explains(setting, launch, vgprs);
}

static uint32_t compiled_waves(Launch launch, uint32_t vgprs, uint32_t sgprs) {
  launch.lds = launch.compiled_lds;
  return find_waves(&launch, vgprs, sgprs).count;
}

// A vendor's version does not tell which of LLVM's rules it has, and the metadata gives only the largest
// workgroup. Adopts the first reading that gives the compiler's figure.
static bool try_variants(Launch *launch, uint32_t vgprs, uint32_t sgprs, uint32_t given) {
  enum { OTHER_VERSION = 1, EXACT_WORKGROUP = 2, VARIANT_COUNT = 4 };
  for (unsigned changes = 1; changes < VARIANT_COUNT; changes++) {
    Launch variant = *launch;
    if (changes & OTHER_VERSION)
      variant.llvm_23 = !variant.llvm_23;
    if (changes & EXACT_WORKGROUP)
      variant.least_threads = variant.most_threads;
    if (compiled_waves(variant, vgprs, sgprs) == given) {
      *launch = variant;
      return true;
    }
  }
  return false;
}

// The compiler's figure goes with the LDS and the workgroup of the text, and not with those of a what-if.
static Launch as_compiled(Launch launch, const Stated *stated) {
  if (stated->lds != NO_ID)
    launch.compiled_lds = stated->lds;
  if (stated->most_threads != NO_ID) {
    launch.most_threads = stated->most_threads;
    launch.least_threads =
        stated->least_threads == NO_ID ? 1 : MIN(stated->least_threads, stated->most_threads);
  }
  return launch;
}

void infer_wave_limit(Setting *setting, const Stated *stated, uint32_t vgprs, uint32_t sgprs) {
  Launch *launch = &setting->launch, compiled = as_compiled(*launch, stated);
  uint32_t given = stated->counts.waves;
  if (given == NO_ID && stated->counts.claimed_vgprs != NO_ID)
    given = waves_for_vgprs(launch, stated->counts.claimed_vgprs);
  if (given == NO_ID || given == 0 || compiled_waves(compiled, vgprs, sgprs) == given)
    return;
  if (stated->counts.waves != NO_ID && try_variants(&compiled, vgprs, sgprs, given)) {
    launch->llvm_23 = compiled.llvm_23;
    if (compiled.least_threads == compiled.most_threads)
      launch->least_threads = launch->most_threads;
    return;
  }
  if (!setting->knows_waves_per_eu && compiled_waves(compiled, vgprs, sgprs) > given) {
    launch->most_waves = given;
    while (launch->least_waves < given && !heeds_waves_per_eu(launch))
      launch->least_waves++;
  }
}
