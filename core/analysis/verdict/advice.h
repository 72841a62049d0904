// What to change, where the numbers show that it helps.
#ifndef NEXTUSE_ANALYSIS_VERDICT_ADVICE_H
#define NEXTUSE_ANALYSIS_VERDICT_ADVICE_H

#include "analysis/verdict/setting.h"

typedef enum {
  ADVICE_NONE,
  ADVICE_RAISE_CAP,
  ADVICE_FEWER_REGISTERS,
  ADVICE_MORE_WAVES,
} AdviceKind;

typedef struct {
  AdviceKind kind;
  Launch launch;                     // With the changes made.
  uint32_t fewer_vgprs, fewer_sgprs; // Or 0.
  // In Triton, twice as many threads share a tile, which can stand in for the cut. Else 0.
  uint32_t doubled_warps;
  bool avoids_agprs; // The cut is to what VGPRs alone can hold, which is less than the cap.
  bool stays_tight;
  uint32_t cap, waves; // After the changes.
} Advice;

// The most that fits with room to spare. The allocator has to align and place wide values, so above
// this it may spill.
uint32_t comfortable_demand(Cap cap);

// Loosens what the author can, as little as gives room for the demand. Gives ADVICE_NONE when that is not
// enough.
Advice raise_cap(const Setting *setting, uint32_t demand, uint32_t sgprs);
Advice cut_registers(const Setting *setting, uint32_t demand, uint32_t sgprs);
// Only where one thing alone limits the waves, since lifting one of two gains nothing.
Advice gain_waves(const Setting *setting, uint32_t vgprs, uint32_t sgprs);

#endif
