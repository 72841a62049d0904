#include "analysis/verdict/stated.h"

#include "support/scan.h"

// Larger figures are mistakes, and would overflow the sums that they go into.
enum { LARGEST_FIGURE = 1 << 28 };

const char *source_language_name(SourceLanguage language) {
  static const char *const NAMES[] = {
      [SOURCE_HIP] = "hip", [SOURCE_TRITON] = "triton", [SOURCE_OPENCL] = "opencl"};
  return NAMES[language];
}

// The value of the first of the keys that the function has. They have a "|" between them.
static Text value_of(const Function *function, const char *keys) {
  Text rest = text_of(keys);
  do {
    Text key = take_until(&rest, '|');
    for (Id i = 0; i < function->properties.count; i++)
      if (text_equal(function->properties.items[i].key, key))
        return trim(function->properties.items[i].value);
  } while (eat_char(&rest, '|'));
  return (Text){0};
}

// Takes the next of a list such as "1, 256". A value that is an expression, such as "0+max(…)", gives none.
static uint32_t take_figure(Text *list) {
  uint32_t number;
  skip_blanks(list);
  if (!take_number(list, &number) || number > LARGEST_FIGURE)
    return NO_ID;
  return list->length == 0 || eat_char(list, ',') || is_blank(first_char(*list)) ? number : NO_ID;
}

static uint32_t figure_of(const Function *function, const char *keys) {
  Text value = value_of(function, keys);
  return take_figure(&value);
}

static void read_workgroup(Stated *stated, const Function *function, Text convention) {
  Text range = value_of(function, "amdgpu-flat-work-group-size");
  uint32_t least = take_figure(&range), most = take_figure(&range);
  if (least == NO_ID) {
    least = 1;
    most = figure_of(function, ".max_flat_workgroup_size");
    Text sides = value_of(function, ".reqd_workgroup_size");
    uint64_t threads = 1;
    for (int side = 0; side < 3 && threads <= LARGEST_WORKGROUP; side++)
      threads *= take_figure(&sides);
    if (threads == most)
      least = most;
  }
  bool is_valid = least >= 1 && least <= most && most <= LARGEST_WORKGROUP;
  if (!is_valid && stated->has_attributes) {
    // The stages of a graphics pipeline run a wave at a time.
    bool is_graphics = is_listed(convention, "amdgpu_vs amdgpu_ls amdgpu_hs amdgpu_es amdgpu_gs amdgpu_ps");
    least = 1;
    most = is_graphics ? MAX(function->wave_size, 32) : LARGEST_WORKGROUP;
  }
  stated->least_threads = is_valid || stated->has_attributes ? least : NO_ID;
  stated->most_threads = is_valid || stated->has_attributes ? most : NO_ID;
}

static void read_register_limits(Stated *stated, const Function *function) {
  Text waves = value_of(function, "amdgpu-waves-per-eu");
  stated->least_waves = take_figure(&waves);
  stated->most_waves = take_figure(&waves);
  stated->vgpr_request = figure_of(function, "amdgpu-num-vgpr");
  uint32_t block = figure_of(function, "amdgpu-dynamic-vgpr-block-size|dynamicVGPRBlockSize");
  stated->dynamic_block = block == 16 || block == 32 ? block : NO_ID;
  Text agprs = value_of(function, "amdgpu-agpr-alloc");
  stated->halves_file = take_figure(&agprs) == NO_ID && !function_property(function, "amdgpu-no-agpr");
  stated->most_agprs = take_figure(&agprs);
}

static CompilerCounts read_counts(const Function *function) {
  return (CompilerCounts){
      .vgprs = figure_of(function, "NumVgprs|VGPRs"),
      .agprs = figure_of(function, "NumAgprs|AGPRs|.agpr_count"),
      .sgprs = figure_of(function, "TotalNumSgprs|NumSgprs|TotalSGPRs|SGPRs|.sgpr_count"),
      .all_vgprs = figure_of(function, "TotalNumVgprs|.vgpr_count"),
      .claimed_vgprs = figure_of(function, "NumVGPRsForWavesPerEU|.amdhsa_next_free_vgpr"),
      .scratch = figure_of(function, "ScratchSize|ScratchSize [bytes/lane]|ScratchSize [bytes/thread]|"
                                     ".private_segment_fixed_size|"
                                     ".amdhsa_private_segment_fixed_size"),
      .waves = figure_of(function, "Occupancy|Occupancy [waves/SIMD]"),
      .vgpr_spills = figure_of(function, ".vgpr_spill_count|VGPRs Spill"),
      .sgpr_spills = figure_of(function, ".sgpr_spill_count|SGPRs Spill"),
  };
}

static SourceLanguage language_of_file(Text file) {
  if (text_ends_with(file, ".py"))
    return SOURCE_TRITON;
  if (text_ends_with(file, ".hip") || text_ends_with(file, ".cu") || text_find(file, "hip_runtime.h"))
    return SOURCE_HIP;
  return text_ends_with(file, ".cl") ? SOURCE_OPENCL : SOURCE_UNKNOWN;
}

// The metadata's `.language` is no help: it says "OpenCL C" for HIP too.
static SourceLanguage read_language(const Function *function) {
  if (text_is(value_of(function, "producer"), "triton"))
    return SOURCE_TRITON;
  SourceLanguage language = language_of_file(value_of(function, "source_filename"));
  const char *last_file = NULL;
  for (Id i = 0; i < function->instructions.count && language == SOURCE_UNKNOWN; i++) {
    Text file = function->instructions.items[i].source.file;
    if (file.start != last_file)
      language = language_of_file(file);
    last_file = file.start;
  }
  return language;
}

// The device libraries bring the name of the older compiler that built them, so the highest counts.
static uint32_t read_llvm_version(const Function *function) {
  uint32_t highest = 0;
  for (Id i = 0; i < function->properties.count; i++) {
    Property property = function->properties.items[i];
    uint32_t version;
    if (text_is(property.key, "producer") && eat_through(&property.value, "clang version ") &&
        take_number(&property.value, &version))
      highest = MAX(highest, version);
  }
  if (text_starts_with(value_of(function, "triple"), "amdgpu"))
    highest = MAX(highest, 23);
  return highest ? highest : NO_ID;
}

static bool has_feature(const Function *function, const char *feature) {
  return text_find(value_of(function, "target-features"), feature) ||
         text_find(value_of(function, "mattr"), feature);
}

static bool is_callable(const Function *function, Text convention) {
  if (function_property(function, "calling-convention"))
    return !text_starts_with(convention, "amdgpu_") || text_starts_with(convention, "amdgpu_gfx");
  // The compiler prints the waves of kernels only.
  return text_is(value_of(function, "isEntryFunction"), "false") ||
         (function_property(function, "NumVgprs") && !function_property(function, "Occupancy") &&
          function_property(function, "MemoryBound") && !function_property(function, "FloatMode"));
}

Stated find_stated(const Function *function) {
  Text convention = value_of(function, "calling-convention");
  Text triple = value_of(function, "triple");
  Stated stated = {
      .has_attributes =
          function->language == LANGUAGE_MIR && function_property(function, "calling-convention"),
      .callable = is_callable(function, convention),
      .lds = figure_of(function, "ldsSize|LDSByteSize|LDS Size [bytes/block]|.group_segment_fixed_size|"
                                 ".amdhsa_group_segment_fixed_size|amdgpu-lds-size"),
      .takes_thread_id = !function_property(function, "amdgpu-no-workitem-id-x") ||
                         !function_property(function, "amdgpu-no-workitem-id-y") ||
                         !function_property(function, "amdgpu-no-workitem-id-z"),
      .cu_mode = has_feature(function, "+cumode") ||
                 figure_of(function, ".amdhsa_workgroup_processor_mode|.workgroup_processor_mode") == 0,
      .trap_handler = triple.length == 0 || text_find(triple, "amdhsa"),
      .llvm_version = read_llvm_version(function),
      .language = read_language(function),
      .counts = read_counts(function),
  };
  read_workgroup(&stated, function, convention);
  read_register_limits(&stated, function);
  stated.lds_at_launch =
      stated.language == SOURCE_TRITON || text_is(value_of(function, "external-lds"), "true");
  return stated;
}
