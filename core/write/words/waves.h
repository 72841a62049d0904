// The cap and the waves in words.
#ifndef NEXTUSE_WRITE_WORDS_WAVES_H
#define NEXTUSE_WRITE_WORDS_WAVES_H

#include "analysis/verdict/occupancy.h"

// "HIP's default workgroup of 1,024 threads"
void put_cap_cause(Buffer *out, const Verdict *verdict);
// "its 65536 bytes of LDS and its VGPRs"; nothing without a processor.
void put_wave_limits(Buffer *out, const Verdict *verdict);
// "It gets 2 waves per SIMD, limited by its VGPRs."
void put_waves_sentence(Buffer *out, const Verdict *verdict);

// The same, or why there are no waves to tell.
const char *describe_occupancy(Arena *arena, const Verdict *verdict);
// "4 VGPRs fewer gives 10 waves."
const char *describe_cuts(Arena *arena, const Verdict *verdict, const Occupancy *occupancy);

#endif
