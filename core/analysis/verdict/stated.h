// What a text states about a GPU function beside its code: the attributes that its author set, and
// the figures that its compiler printed. Each number is NO_ID where the text does not tell.
#ifndef NEXTUSE_ANALYSIS_VERDICT_STATED_H
#define NEXTUSE_ANALYSIS_VERDICT_STATED_H

#include "ir/function.h"

// What the kernel was written in, whose words the advice then uses.
typedef enum { SOURCE_UNKNOWN, SOURCE_HIP, SOURCE_TRITON, SOURCE_OPENCL, SOURCE_COUNT } SourceLanguage;
// "hip"; NULL for SOURCE_UNKNOWN.
const char *source_language_name(SourceLanguage language);

typedef struct {
  uint32_t vgprs, agprs, sgprs;
  uint32_t all_vgprs;     // VGPRs and AGPRs in one figure, as counted_vgprs gives it.
  uint32_t claimed_vgprs; // The same, raised where the compiler has to hold the waves down.
  uint32_t scratch, waves;
  uint32_t vgpr_spills, sgpr_spills; // The first includes some spills to AGPRs.
} CompilerCounts;

typedef struct {
  bool has_attributes; // So that an attribute which is absent has LLVM's default.
  bool callable;       // It is called by other code, and not launched.
  uint32_t least_threads, most_threads;
  uint32_t least_waves, most_waves;
  uint32_t lds;
  bool lds_at_launch; // More may be given then.
  uint32_t vgpr_request, dynamic_block, most_agprs;
  bool halves_file; // LLVM keeps half of a shared file for AGPRs unless an attribute says otherwise.
  bool takes_thread_id;
  bool cu_mode, trap_handler;
  uint32_t llvm_version;
  SourceLanguage language;
  CompilerCounts counts;
} Stated;

Stated find_stated(const Function *function);

#endif
