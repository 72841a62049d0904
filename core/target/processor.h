// A GPU processor: how many registers its allocator may use, and how many waves a SIMD can hold.
// The rules give the figures that LLVM gives; docs/verdict.md has them in words.
#ifndef NEXTUSE_TARGET_PROCESSOR_H
#define NEXTUSE_TARGET_PROCESSOR_H

#include "support/array.h"
#include "support/text.h"

typedef enum { AGPRS_NONE, AGPRS_OWN_FILE, AGPRS_SHARED_FILE } AgprFile;
// The older processors share a file of SGPRs among their waves, so that SGPRs can limit these.
typedef enum { SGPRS_PER_WAVE, SGPRS_FILE_512, SGPRS_FILE_800, SGPRS_ALWAYS_96 } SgprFile;
typedef enum { WAVES_OF_64, WAVES_OF_EITHER, WAVES_OF_32 } WaveSizes;

// What a family of processors has in common. A list of them ends in one without names.
typedef struct Processor {
  const char *names;       // With a space between them.
  const char *older_names; // Likewise. These are understood, and not offered.
  uint32_t vgprs;          // That a SIMD has for each thread of a wave of 64; a wave of 32 has twice as many.
  uint32_t step;           // A wave gets a multiple of this; a wave of 32, of twice this.
  uint32_t addressable;
  uint32_t most_waves;
  uint32_t lds_kib;       // For all the workgroups that share SIMDs.
  uint32_t group_lds_kib; // The most that one workgroup can have.
  uint32_t lds_step;      // In bytes.
  uint32_t barriers;
  uint32_t special_sgprs; // Such as VCC, which the compiler counts on top of the numbered ones.
  WaveSizes wave_sizes;
  AgprFile agprs;
  SgprFile sgprs;
  bool has_cu_mode; // It can keep a workgroup on two SIMDs, with half of the LDS and the barriers.
} Processor;

typedef struct {
  const Processor *family; // NULL when the name is not known.
  Text name;               // Without features or a triple: "gfx90a".
} NamedProcessor;

// Takes "gfx90a", "gfx90a:xnack+", "amdgcn-amd-amdhsa--gfx90a" and old names such as "fiji".
NamedProcessor find_processor(const Processor *list, Text name);

// Visits each processor by today's name:
//   for (ProcessorNames at = processor_names(list); next_processor_name(&at);)
typedef struct {
  const Processor *family;
  Text name;
  Text rest; // Of the family's names.
} ProcessorNames;

ProcessorNames processor_names(const Processor *list);
bool next_processor_name(ProcessorNames *at);

bool has_wave_size(const Processor *processor, uint32_t wave_size);

enum {
  LARGEST_WORKGROUP = 1024,
  AGPR_ALIGNMENT = 4, // In a shared file, the AGPRs start at a multiple of this.
};

// All that a function's cap and waves depend on, but for its own registers. 0 is "none".
typedef struct {
  const Processor *processor;
  uint32_t wave_size;
  uint32_t least_threads, most_threads; // In a workgroup.
  uint32_t least_waves, most_waves;     // Asked for by amdgpu-waves-per-eu.
  uint32_t lds;                         // In bytes.
  uint32_t compiled_lds;                // The part of it that the compiler knew of.
  uint32_t vgpr_request;                // amdgpu-num-vgpr.
  uint32_t dynamic_block;               // The size of a block of dynamic VGPRs.
  uint32_t most_agprs;                  // NO_ID, not 0, when there is no limit.
  bool cu_mode;
  bool llvm_23;      // From that version on, LDS is given in steps and SGPRs are counted otherwise.
  bool trap_handler; // It takes SGPRs of each wave.
} Launch;

typedef enum {
  CAP_HARDWARE,
  CAP_WORKGROUP,
  CAP_WAVES_PER_EU,
  CAP_DYNAMIC_VGPRS,
  CAP_VGPR_REQUEST,
  CAP_AGPR_LIMIT,
} CapCause;

typedef struct {
  uint32_t registers; // In a shared file, VGPRs and AGPRs together; else each.
  uint32_t room;      // For all vector values: with a second file, twice the above.
  CapCause cause;
} Cap;

Cap find_cap(const Launch *launch);
// Whether LLVM heeds amdgpu-waves-per-eu. It ignores one that the workgroup or LDS rules out.
bool heeds_waves_per_eu(const Launch *launch);

// The one figure that decides the waves, from the highest VGPR and AGPR in use, each plus one.
uint32_t counted_vgprs(const Processor *processor, uint32_t vgprs, uint32_t agprs);
// The most that a wave can have, as counted_vgprs counts.
uint32_t hardware_vgprs(const Processor *processor);
// The most that still give so many waves.
uint32_t vgprs_for_waves(const Launch *launch, uint32_t waves);
uint32_t waves_for_vgprs(const Launch *launch, uint32_t vgprs);

typedef enum {
  LIMIT_VGPR,
  LIMIT_SGPR,
  LIMIT_LDS,
  LIMIT_WORKGROUP,
  LIMIT_ATTRIBUTE,
  LIMIT_HARDWARE,
  LIMIT_COUNT,
} WaveLimit;

typedef struct {
  uint32_t count;                // Per SIMD.
  uint32_t allowed[LIMIT_COUNT]; // By each limit alone.
} Waves;

// `sgprs` includes the special ones, such as VCC.
Waves find_waves(const Launch *launch, uint32_t vgprs, uint32_t sgprs);
// At the hardware's own limit, nothing else counts as one.
bool is_limited_by(const Waves *waves, WaveLimit limit);

#endif
