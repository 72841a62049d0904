// Occupancy in words.
#ifndef NEXTUSE_WRITE_WORDS_WAVES_H
#define NEXTUSE_WRITE_WORDS_WAVES_H

#include "analysis/verdict/occupancy.h"
#include "support/buffer.h"

// "2 waves per SIMD"
void put_waves(Buffer *out, const Verdict *verdict, uint32_t count);
// "at most 2 waves per SIMD, limited by its VGPRs". The verdict must know its waves.
void put_occupancy(Buffer *out, const Verdict *verdict);
// The same as a sentence.
void put_occupancy_sentence(Buffer *out, const Verdict *verdict);

const char *describe_occupancy(Arena *arena, const Verdict *verdict);
// "4 VGPRs fewer gives 10 waves."
const char *describe_cuts(Arena *arena, const Verdict *verdict, const Occupancy *occupancy);

#endif
