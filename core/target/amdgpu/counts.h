// The compiler's figures for compiled code. An input may have each up to four times: in the kernel
// descriptor, the metadata, the comments and the code. An edit outdates some of them, so the one that the
// hardware obeys wins, and a disagreement is noted.
#ifndef NEXTUSE_TARGET_AMDGPU_COUNTS_H
#define NEXTUSE_TARGET_AMDGPU_COUNTS_H

#include "target/gpu.h"

// The keys of a figure in each place.
typedef struct {
  const char *descriptor, *metadata, *comments;
} Sources;

// NO_ID when none has it. `what` is for the note: "bytes of LDS".
uint32_t settle_number(Arena *arena, const Properties *properties, const char *what, Sources keys,
                       Stated *stated);

// Also says what the counts tell of spills, which depends on the registers.
void amdgpu_count_used(Arena *arena, const Properties *properties, const CallTree *code, Stated *stated);

#endif
