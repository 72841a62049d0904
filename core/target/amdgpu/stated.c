#include "target/amdgpu/stated.h"

#include "support/scan.h"
#include "target/amdgpu/counts.h"
#include "target/amdgpu/processors.h"

static uint32_t or_none(uint32_t number) {
  return number == NO_ID ? 0 : number;
}

// With its attributes in view, one that is absent has LLVM's default.
static void read_workgroup(Launch *launch, const Properties *properties, bool has_attributes) {
  Text range = property_text(properties, "amdgpu-flat-work-group-size");
  uint32_t least = take_listed_number(&range), most = take_listed_number(&range);
  if (least == NO_ID) {
    least = 1;
    most = property_number(properties, ".max_flat_workgroup_size|built.workgroup");
    Text sides = property_text(properties, ".reqd_workgroup_size");
    uint64_t threads = 1;
    for (int side = 0; side < 3 && threads <= LARGEST_WORKGROUP; side++)
      threads *= take_listed_number(&sides);
    if (threads == most)
      least = most;
  }
  // LLVM drops a size that is too large, and Triton launches with it all the same.
  uint32_t launched = property_number(properties, "built.workgroup");
  if (launched != NO_ID && launched > LARGEST_WORKGROUP) {
    least = 1;
    most = launched;
  } else if (least < 1 || least > most || most > LARGEST_WORKGROUP) {
    if (!has_attributes)
      return;
    // The stages of a graphics pipeline run a wave at a time.
    bool is_graphics = is_listed(property_text(properties, "calling-convention"),
                                 "amdgpu_vs amdgpu_ls amdgpu_hs amdgpu_es amdgpu_gs amdgpu_ps");
    least = 1;
    most = is_graphics ? MAX(launch->wave_size, 32) : LARGEST_WORKGROUP;
  }
  launch->least_threads = least;
  launch->most_threads = most;
  launch->known.workgroup = BASIS_READ;
}

// Triton's .json names its version from 3.4 on. Without a .json, today's rule is the likelier.
static bool asks_for_exact_waves(const Launch *launch, const Properties *properties) {
  if (launch->language != SOURCE_TRITON || !find_property(properties, "built.wavesPerEu"))
    return launch->language == SOURCE_TRITON;
  Text version = property_text(properties, "built.version");
  uint32_t major = 0, minor = 0;
  if (take_number(&version, &major) && eat_char(&version, '.'))
    take_number(&version, &minor);
  return major > 3 || (major == 3 && minor >= 6);
}

static void read_requests(Launch *launch, const Properties *properties, bool has_attributes) {
  launch->own[EXACT_WAVES] = asks_for_exact_waves(launch, properties);
  Text waves = property_text(properties, "amdgpu-waves-per-eu");
  launch->least_waves = or_none(take_listed_number(&waves));
  launch->most_waves = or_none(take_listed_number(&waves));
  uint32_t built = property_number(properties, "built.wavesPerEu");
  if (!has_attributes && built != NO_ID) {
    launch->least_waves = built;
    launch->most_waves = launch->own[EXACT_WAVES] ? built : 0;
  }
  if (has_attributes || built != NO_ID)
    launch->known.requests = BASIS_READ;
  launch->register_request = or_none(property_number(properties, "amdgpu-num-vgpr"));
  launch->own[SGPR_REQUEST] = or_none(property_number(properties, "amdgpu-num-sgpr"));
  uint32_t block = property_number(properties, "amdgpu-dynamic-vgpr-block-size|dynamicVGPRBlockSize");
  launch->own[DYNAMIC_BLOCK] = block == 16 || block == 32 ? block : 0;
  Text agprs = property_text(properties, "amdgpu-agpr-alloc");
  launch->own[HALVES_FILE] =
      take_listed_number(&agprs) == NO_ID && !find_property(properties, "amdgpu-no-agpr");
  uint32_t most_agprs = take_listed_number(&agprs);
  launch->own[AGPR_BOUND] = most_agprs == NO_ID ? 0 : most_agprs + 1;
}

// The device libraries bring the name of the older compiler that built them, so the highest counts.
static uint32_t read_llvm_version(const Properties *properties) {
  uint32_t highest = text_starts_with(property_text(properties, "triple"), "amdgpu") ? 23 : 0;
  for (Id i = 0; i < properties->count; i++) {
    Property property = properties->items[i];
    uint32_t version;
    if (text_is(property.key, "producer") && eat_through(&property.value, "clang version ") &&
        take_number(&property.value, &version))
      highest = MAX(highest, version);
  }
  return highest;
}

static bool is_in_cu_mode(const Properties *properties) {
  return text_find(property_text(properties, "target-features"), "+cumode") ||
         text_find(property_text(properties, "mattr"), "+cumode") ||
         property_number(properties, ".amdhsa_workgroup_processor_mode|.workgroup_processor_mode") == 0;
}

static bool is_callable(const Properties *properties) {
  Text convention = property_text(properties, "calling-convention");
  if (find_property(properties, "calling-convention"))
    return !text_starts_with(convention, "amdgpu_") || text_starts_with(convention, "amdgpu_gfx");
  // The compiler prints the waves of kernels only.
  return text_is(property_text(properties, "isEntryFunction"), "false") ||
         (find_property(properties, "NumVgprs") && find_property(properties, "MemoryBound") &&
          !find_property(properties, "Occupancy|FloatMode"));
}

void amdgpu_read_stated(Arena *arena, const Properties *properties, CodeStage stage, Stated *stated) {
  Launch *launch = &stated->launch;
  bool has_attributes = stage < CODE_ASSEMBLY && find_property(properties, "calling-convention");
  stated->callable = is_callable(properties);
  read_workgroup(launch, properties, has_attributes);
  read_requests(launch, properties, has_attributes);
  // Attributes would name any wave size but the processor's default.
  if (has_attributes)
    launch->known.wave_size = BASIS_READ;

  uint32_t lds = settle_number(arena, properties, "bytes of LDS",
                               (Sources){".amdhsa_group_segment_fixed_size", ".group_segment_fixed_size",
                                         "LDSByteSize|ldsSize|LDS Size [bytes/block]|amdgpu-lds-size"},
                               stated);
  launch->lds = launch->compiled_lds = or_none(lds);
  // Only code, or an argument in the metadata, shows that a kernel gets more at launch.
  launch->known.lds = lds == NO_ID ? BASIS_UNKNOWN : stage == CODE_COUNTS ? BASIS_BOUND : BASIS_READ;
  stated->lds_at_launch = property_is_set(properties, "external-lds");

  Text triple = property_text(properties, "triple");
  uint32_t version = read_llvm_version(properties);
  stated->waves = read_figure_of(property_number(properties, "Occupancy|Occupancy [waves/SIMD]"));
  launch->own[LLVM_23] = version >= 23;
  launch->own[KNOWS_VERSION] = version || is_known(stated->waves);
  launch->own[CU_MODE] = is_in_cu_mode(properties);
  launch->own[TRAP_HANDLER] = triple.length == 0 || text_find(triple, "amdhsa");
  launch->own[TAKES_THREAD_ID] = !find_property(properties, "amdgpu-no-workitem-id-x") ||
                                 !find_property(properties, "amdgpu-no-workitem-id-y") ||
                                 !find_property(properties, "amdgpu-no-workitem-id-z");

  uint32_t scratch =
      settle_number(arena, properties, "bytes of scratch",
                    (Sources){".amdhsa_private_segment_fixed_size", ".private_segment_fixed_size",
                              "ScratchSize|ScratchSize [bytes/lane]|ScratchSize [bytes/thread]"},
                    stated);
  stated->stack_grows =
      property_is_set(properties, ".amdhsa_uses_dynamic_stack|.uses_dynamic_stack|Dynamic Stack|"
                                  "has_dyn_sized_stack|has_recursion|variable-sized");
  stated->scratch = read_figure_of(scratch);
  stated->own_stores = read_figure_of(property_number(properties, ".vgpr_spill_count|VGPRs Spill"));
}
