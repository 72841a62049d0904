#include "target/amdgpu/requests.h"

#include "target/amdgpu/levers.h"
#include "target/amdgpu/occupancy.h"

enum { LARGE_DYNAMIC_BLOCK = 32, ROUND_REQUEST = 4, LEAST_REQUEST = 24 };

Change amdgpu_ask_for_waves(Launch *launch, uint32_t waves) {
  launch->least_waves = waves;
  launch->most_waves = launch->own[EXACT_WAVES] ? waves : 0;
  return (Change){&WAVES_PER_EU_LEVER, waves};
}

// Waves come in whole workgroups, so of the numbers that run as many workgroups the lowest is best.
static Change ask_for_fewer_waves(Launch *launch) {
  uint32_t waves = launch->least_waves - 1;
  while (waves > 1 && whole_workgroups(launch, waves - 1) == whole_workgroups(launch, waves))
    waves--;
  Change change = amdgpu_ask_for_waves(launch, waves);
  return heeds_waves_per_eu(launch) && waves > 1 ? change : amdgpu_ask_for_waves(launch, 0);
}

// Triton's num_warps is no lever here, since each of the fewer threads would hold more of the tile.
Change amdgpu_loosen(Launch *launch, const Lever *cause) {
  if (cause == &WAVES_PER_EU_LEVER)
    return ask_for_fewer_waves(launch);
  if (cause == &WORKGROUP_LEVER || cause == &DEFAULT_WORKGROUP_LEVER) {
    launch->most_threads = 1U << (31 - __builtin_clz(launch->most_threads - 1));
    launch->least_threads = MIN(launch->least_threads, launch->most_threads);
    return (Change){&WORKGROUP_LEVER, launch->most_threads};
  }
  if (cause == &DYNAMIC_VGPRS_LEVER) {
    launch->own[DYNAMIC_BLOCK] = launch->own[DYNAMIC_BLOCK] < LARGE_DYNAMIC_BLOCK ? LARGE_DYNAMIC_BLOCK : 0;
    return (Change){cause, launch->own[DYNAMIC_BLOCK]};
  }
  if (cause == &NUM_VGPR_LEVER)
    launch->register_request = 0;
  else if (cause == &AGPR_ALLOC_LEVER)
    launch->own[AGPR_BOUND] = 0;
  else
    return (Change){0};
  return (Change){cause};
}

static bool adopt_if_it_explains(Launch *launch, Launch guess, uint32_t vgprs) {
  RegisterLimit limit = amdgpu_find_limit(&guess);
  bool explains = limit.registers >= vgprs && !stops_short(limit, vgprs);
  if (explains)
    *launch = guess;
  return explains;
}

// For code that spills with this many registers.
static void infer_limit(Launch *launch, uint32_t vgprs) {
  if (!stops_short(amdgpu_find_limit(launch), vgprs))
    return;
  Launch guess = *launch;
  for (guess.most_threads = LARGEST_WORKGROUP;
       launch->known.workgroup != BASIS_READ && guess.most_threads > launch->most_threads;
       guess.most_threads /= 2)
    if (adopt_if_it_explains(launch, guess, vgprs))
      return;
  if (launch->known.requests == BASIS_READ)
    return;
  Launch outright = *launch;
  outright.known.requests = BASIS_ASSUMED;
  guess = outright;
  amdgpu_ask_for_waves(&guess, waves_for_vgprs(launch, vgprs));
  // Triton cannot set a limit outright, and people set round ones.
  if (adopt_if_it_explains(launch, guess, vgprs) || launch->language == SOURCE_TRITON ||
      vgprs % ROUND_REQUEST || vgprs < LEAST_REQUEST)
    return;
  outright.register_request = family_of(launch)->agprs == AGPRS_SHARED_FILE ? vgprs / 2 : vgprs;
  adopt_if_it_explains(launch, outright, vgprs);
}

static uint32_t compiled_waves(Launch launch, RegisterUse use) {
  launch.lds = launch.compiled_lds;
  return amdgpu_find_waves(&launch, use).count;
}

// A vendor's version does not tell which of LLVM's rules it has, and the metadata gives only the largest
// workgroup. Adopts the first reading that gives the compiler's figure.
static bool adopt_variant(Launch *launch, RegisterUse use, uint32_t given) {
  enum { OTHER_VERSION = 1, EXACT_WORKGROUP = 2, VARIANT_COUNT = 4 };
  for (unsigned changes = 0; changes < VARIANT_COUNT; changes++) {
    Launch variant = *launch;
    if (changes & OTHER_VERSION)
      variant.own[LLVM_23] = !variant.own[LLVM_23];
    if (changes & EXACT_WORKGROUP)
      variant.least_threads = variant.most_threads;
    if (compiled_waves(variant, use) == given) {
      *launch = variant;
      return true;
    }
  }
  return false;
}

// The compiler keeps to a most number of waves by reserving registers that the code does not use. What the
// hardware is told to reserve decides, whatever the author is said to have asked.
static void infer_most_waves(const Stated *stated, RegisterUse use, Launch *launch) {
  bool has_figure = is_read(stated->waves) && stated->waves.value && !stated->outdated;
  if (!has_figure && !is_known(stated->reserved))
    return;
  uint32_t given = has_figure ? stated->waves.value : waves_for_vgprs(launch, stated->reserved.value);
  if (has_figure && adopt_variant(launch, use, given))
    return;
  Launch unasked = *launch;
  unasked.most_waves = 0;
  if (compiled_waves(unasked, use) <= given) {
    *launch = unasked;
    return;
  }
  launch->most_waves = given;
  while (launch->least_waves < given && !heeds_waves_per_eu(launch))
    launch->least_waves++;
}

void amdgpu_infer_launch(const Stated *stated, RegisterUse use, bool spills, Launch *launch) {
  if (spills)
    infer_limit(launch, use.vector);
  infer_most_waves(stated, use, launch);
}
