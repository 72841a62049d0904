// The figures of each AMDGPU processor that LLVM knows.
#ifndef NEXTUSE_TARGET_AMDGPU_PROCESSORS_H
#define NEXTUSE_TARGET_AMDGPU_PROCESSORS_H

#include "target/gpu.h"

typedef enum { AGPRS_NONE, AGPRS_OWN_FILE, AGPRS_SHARED_FILE } AgprFile;
// The older processors share a file of SGPRs among their waves, so that SGPRs can limit these.
typedef enum { SGPRS_PER_WAVE, SGPRS_FILE_512, SGPRS_FILE_800, SGPRS_ALWAYS_96 } SgprFile;

// A processor's details.
typedef struct {
  uint32_t vgprs; // That a SIMD has for each thread of a wave of 64; a wave of 32 has twice as many.
  uint32_t step;  // A wave gets a multiple of this; a wave of 32, of twice this.
  uint32_t addressable;
  uint32_t lds_kib;  // For all the workgroups that share SIMDs.
  uint32_t lds_step; // In bytes.
  uint32_t barriers;
  uint32_t special_sgprs; // Such as VCC, which the compiler counts on top of the numbered ones.
  AgprFile agprs;
  SgprFile sgprs;
  bool has_cu_mode; // It can keep a workgroup on two SIMDs, with half of the LDS and the barriers.
} Family;

extern const Processor AMDGPU_PROCESSORS[];

static inline const Family *family_of(const Launch *launch) {
  return launch->processor->details;
}

// A launch's own settings.
enum {
  DYNAMIC_BLOCK, // The size of a block of dynamic VGPRs.
  AGPR_BOUND,    // One more than the AGPRs that amdgpu-agpr-alloc allows, so that 0 is no limit.
  SGPR_REQUEST,  // By amdgpu-num-sgpr.
  CU_MODE,
  LLVM_23,       // From that version on, LDS is given in steps and SGPRs are counted otherwise.
  KNOWS_VERSION, // The input names its compiler, or has that compiler's own figure for the waves.
  TRAP_HANDLER,  // It takes SGPRs of each wave.
  EXACT_WAVES,   // Asking for waves sets the most as well as the least, as Triton does from 3.6 on.
  HALVES_FILE,   // LLVM keeps half of a shared file for AGPRs unless an attribute says otherwise.
  TAKES_THREAD_ID,
};

#endif
