#include "target/amdgpu/counts.h"

#include "target/amdgpu/expected_use.h"
#include "target/amdgpu/occupancy.h"
#include "target/amdgpu/registers.h"

static const char DESCRIPTOR[] = "the kernel descriptor", METADATA[] = "the metadata",
                  COMMENTS[] = "the comments", CODE[] = "the code";

typedef struct {
  const char *source;
  uint32_t value; // NO_ID when it has none.
} Reading;

static void note_disagreement(Arena *arena, const char *what, Reading taken, Reading other, Stated *stated) {
  stated->outdated = true;
  PUSH(arena, stated->notes,
       format_string(arena, "The input disagrees with itself: %u %s by %s, and %u by %s. The first is taken.",
                     taken.value, what, taken.source, other.value, other.source));
}

uint32_t settle_number(Arena *arena, const Properties *properties, const char *what, Sources keys,
                       Stated *stated) {
  const Reading readings[] = {{DESCRIPTOR, property_number(properties, keys.descriptor)},
                              {METADATA, property_number(properties, keys.metadata)},
                              {COMMENTS, property_number(properties, keys.comments)}};
  Reading taken = {NULL, NO_ID};
  for (size_t i = 0; i < COUNT_OF(readings); i++)
    if (taken.value == NO_ID)
      taken = readings[i];
    else if (readings[i].value != NO_ID && readings[i].value != taken.value)
      note_disagreement(arena, what, taken, readings[i], stated);
  return taken.value;
}

// One source's count. The metadata and the descriptor give only the total.
typedef struct {
  Reading total;
  uint32_t vgprs, agprs;
} VectorCount;

static VectorCount count_of(const char *source, const Launch *launch, uint32_t vgprs, uint32_t agprs) {
  uint32_t total = vgprs == NO_ID || !launch->processor ? vgprs : counted_vgprs(launch, vgprs, agprs);
  return (VectorCount){{source, total}, vgprs, agprs};
}

// A total has the VGPRs rounded up, so the code's own count is better where the two agree.
static VectorCount split_total(Reading total, uint32_t agprs, const Launch *launch, VectorCount shown) {
  if (total.value == NO_ID)
    return (VectorCount){total, NO_ID, NO_ID};
  if (launch->processor && count_of(CODE, launch, shown.vgprs, agprs).total.value == total.value)
    return (VectorCount){total, shown.vgprs, agprs};
  bool includes_agprs = !launch->processor || family_of(launch)->agprs == AGPRS_SHARED_FILE;
  return (VectorCount){total, total.value - (includes_agprs ? MIN(agprs, total.value) : 0), agprs};
}

static uint32_t highest_in_callees(const CallTree *code, Bank bank) {
  uint32_t most = 0;
  for (uint32_t i = 0; i < code->callee_count; i++)
    most = MAX(most, code->callees[i]->registers[bank]);
  return most;
}

static uint32_t highest_in_code(const CallTree *code, Bank bank) {
  if (code->own->stage == CODE_COUNTS)
    return NO_ID;
  uint32_t own = code->own->registers[bank], in_callees = highest_in_callees(code, bank);
  if (bank == AMDGPU_VGPR && overlooks_callees(code))
    own = MIN(own, MAX(code->own->pressure, vgprs_for_calls(code, in_callees)));
  return MAX(own, in_callees);
}

// The compiler leaves the AGPRs out where a processor has none.
static uint32_t stated_agprs(const Properties *properties, const char *keys) {
  uint32_t agprs = property_number(properties, keys);
  return agprs == NO_ID ? 0 : agprs;
}

// A count is sound when it covers the code, and is within what the descriptor reserves.
static VectorCount settle_vector(Arena *arena, const Properties *properties, const CallTree *code,
                                 Stated *stated) {
  const Launch *launch = &stated->launch;
  VectorCount shown =
      count_of(CODE, launch, highest_in_code(code, AMDGPU_VGPR), highest_in_code(code, AMDGPU_AGPR));
  VectorCount comments = count_of(COMMENTS, launch, property_number(properties, "NumVgprs|VGPRs"),
                                  stated_agprs(properties, "NumAgprs|AGPRs|.agpr_count"));
  VectorCount metadata =
      split_total((Reading){METADATA, property_number(properties, ".vgpr_count|TotalNumVgprs")},
                  stated_agprs(properties, ".agpr_count|NumAgprs"), launch, shown);
  if (!launch->processor)
    return comments.vgprs != NO_ID ? comments : metadata.vgprs != NO_ID ? metadata : shown;

  Reading reserved = {DESCRIPTOR, property_number(properties, ".amdhsa_next_free_vgpr")};
  uint32_t least = shown.vgprs == NO_ID ? 0 : shown.total.value;
  bool comments_hold = comments.vgprs != NO_ID && comments.total.value >= least &&
                       comments.total.value <= reserved.value &&
                       (metadata.vgprs == NO_ID || metadata.total.value == comments.total.value);
  bool metadata_holds =
      metadata.vgprs != NO_ID && metadata.total.value >= least && metadata.total.value <= reserved.value;
  VectorCount taken = comments_hold          ? comments
                      : metadata_holds       ? metadata
                      : shown.vgprs != NO_ID ? shown
                                             : split_total(reserved, 0, launch, shown);
  const Reading others[] = {metadata.total, comments.total};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (others[i].value != NO_ID && others[i].value != taken.total.value)
      note_disagreement(arena, "VGPRs", taken.total, others[i], stated);
  if (reserved.value < least)
    note_disagreement(arena, "VGPRs", taken.total, reserved, stated);
  return taken;
}

// Spills go to idle AGPRs before they go to scratch, and the compiler's count includes both.
static bool has_spilled_to_scratch(const Stated *stated) {
  enum { LEAST_LIMIT = 64 };
  const Launch *launch = &stated->launch;
  Figure agprs = stated->used[AMDGPU_AGPR];
  if (!stated->own_stores.value || (is_known(stated->scratch) && !stated->scratch.value))
    return false;
  if ((is_known(agprs) && !agprs.value) || (launch->processor && family_of(launch)->agprs == AGPRS_NONE))
    return true;
  // All 256 are taken, or as many as of the VGPRs, which is how LLVM divides a smaller limit.
  bool none_is_idle = agprs.value + 4 > MIN(stated->used[AMDGPU_VGPR].value, 256);
  // Unoptimised code stores to one AGPR again and again, with far fewer registers than any limit.
  bool overflows = stated->own_stores.value > agprs.value &&
                   !stops_short((RegisterLimit){LEAST_LIMIT}, stated->used[AMDGPU_VGPR].value + agprs.value);
  return is_known(stated->scratch) && is_known(agprs) && (none_is_idle || overflows);
}

// The size of the scratch includes that of callees, and the count of spills does not.
static void count_spills(Stated *stated) {
  if (is_read(stated->scratch) && !stated->scratch.value && !stated->stack_grows)
    stated->spill_stores = stated->spill_reloads = read_figure_of(0);
  else if (has_spilled_to_scratch(stated))
    stated->spill_stores = figure_of(1, BASIS_BOUND);
}

void amdgpu_count_used(Arena *arena, const Properties *properties, const CallTree *code, Stated *stated) {
  const Launch *launch = &stated->launch;
  VectorCount count = settle_vector(arena, properties, code, stated);
  stated->reserved =
      read_figure_of(settle_number(arena, properties, "reserved VGPRs",
                                   (Sources){".amdhsa_next_free_vgpr", "", "NumVGPRsForWavesPerEU"}, stated));
  // Later passes add to allocated MIR, and unseen callees to any code.
  bool is_final = code->own->stage == CODE_ASSEMBLY && !code->incomplete;
  Basis of_code = is_final ? BASIS_READ : BASIS_BOUND,
        basis = count.total.source == CODE ? of_code : BASIS_READ;
  stated->used[AMDGPU_VGPR] = figure_of(count.vgprs, basis);
  stated->used[AMDGPU_AGPR] = figure_of(count.vgprs == NO_ID ? NO_ID : count.agprs, basis);

  Figure *sgprs = &stated->used[AMDGPU_SGPR];
  *sgprs = read_figure_of(property_number(properties, ".sgpr_count|TotalNumSgprs|NumSgprs|TotalSGPRs|SGPRs"));
  uint32_t shown = highest_in_code(code, AMDGPU_SGPR);
  if (launch->processor && shown != NO_ID && (!is_known(*sgprs) || shown > sgprs->value))
    *sgprs = figure_of(shown + family_of(launch)->special_sgprs, of_code);
  count_spills(stated);
}
