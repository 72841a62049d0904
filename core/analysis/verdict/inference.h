// Assembly and the compiler's counts do not show the attributes that a kernel had. These work out
// from the compiler's figures what those must have been, and add it to the setting.
#ifndef NEXTUSE_ANALYSIS_VERDICT_INFERENCE_H
#define NEXTUSE_ANALYSIS_VERDICT_INFERENCE_H

#include "analysis/verdict/setting.h"

// Whether the allocator stopped so far under the cap that it must have had a lower one.
bool stops_short(Cap cap, uint32_t vgprs);
// For code that spills with this many registers. Gives whether it lowered the cap.
bool infer_cap(Setting *setting, uint32_t vgprs);
// For code to which the compiler gave fewer waves than its registers, LDS and workgroup explain.
void infer_wave_limit(Setting *setting, const Stated *stated, uint32_t vgprs, uint32_t sgprs);

#endif
