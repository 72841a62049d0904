// Register pressure with the spilled values: what would be in registers if nothing had been spilled. It is
// the registers in use together with the values that wait in slots, and a value that is in both counts once.
#ifndef NEXTUSE_ANALYSIS_SPILLS_FULL_PRESSURE_H
#define NEXTUSE_ANALYSIS_SPILLS_FULL_PRESSURE_H

#include "analysis/spills/spills.h"

typedef struct {
  uint32_t of_bank[BANK_COUNT]; // What waits in scratch counts under the VGPRs.
  uint32_t vector;              // A GPU's VGPRs and AGPRs together; 0 on other machines.
  uint32_t vector_before;       // The same for what is live just before the row.
} RowFullPressure;

typedef struct {
  const RealSpills *spills;
  RowFullPressure *of_row;
  Peak peaks[BANK_COUNT], vector_peak;
} FullPressure;

const FullPressure *measure_full_pressure(Arena *arena, const RealSpills *spills);

static inline void raise_peak(Peak *peak, uint32_t need, Id row) {
  if (need > peak->need)
    *peak = (Peak){need, row};
}

// From here on, a vector bank stands for all of them together.
uint32_t full_pressure_at(const FullPressure *full, Id row, Bank bank);
Peak full_peak(const FullPressure *full, Bank bank);

// A register in use, or a cell whose value is in no register.
typedef struct {
  Id holder; // In the function of `spills->holders`.
  Bank bank;
  Lanes lanes;
  uint32_t weight;
  Id made_row; // Through all copies and slots; NO_ID when it comes from outside.
  bool is_new; // The row itself writes it, so it is not live before.
} LiveValue;

typedef ARRAY(LiveValue) LiveValues;

// What makes up the row's pressure, by rising holder.
LiveValues live_values_at(Arena *arena, const FullPressure *full, Id row, Bank bank);

#endif
