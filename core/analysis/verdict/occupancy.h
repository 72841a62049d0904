// Where a function is over the registers that would stop its spills, or give it more waves.
#ifndef NEXTUSE_ANALYSIS_VERDICT_OCCUPANCY_H
#define NEXTUSE_ANALYSIS_VERDICT_OCCUPANCY_H

#include "analysis/values.h"
#include "analysis/verdict/record.h"

enum { MOST_THRESHOLDS = 32, MOST_LISTED = 32 };

typedef struct {
  uint32_t registers, waves;
} Threshold;

// Rows in a run whose need is over a limit, with the values that are live through them and unused.
typedef struct {
  Id first_row, last_row;
  Peak peak;
  Values idle; // The widest MOST_LISTED.
  uint32_t idle_count, idle_weight;
} Stretch;

typedef struct {
  Bank bank;
  uint32_t limit, fewer;
  uint32_t stretch_count;
  ARRAY(Stretch) stretches; // The highest MOST_LISTED.
} Cut;

typedef struct {
  Threshold thresholds[MOST_THRESHOLDS]; // For the first vector file, beside what the others hold.
  uint32_t threshold_count;
  uint32_t next_waves; // What the cuts give together.
  bool is_conditional; // Unless a setting that the input lacks limits them.
  Cut cuts[BANK_REG];
  uint32_t cut_count; // 0 when fewer registers would gain nothing.
} Occupancy;

// All empty when the verdict has no waves.
Occupancy find_occupancy(Arena *arena, const Verdict *verdict);

#endif
