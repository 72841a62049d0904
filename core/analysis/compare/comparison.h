// What differs between the peaks of two functions, or of two dumps of one.
#ifndef NEXTUSE_ANALYSIS_COMPARE_COMPARISON_H
#define NEXTUSE_ANALYSIS_COMPARE_COMPARISON_H

#include "analysis/compare/line_changes.h"
#include "analysis/compare/stage.h"
#include "analysis/verdict/record.h"

typedef struct {
  Value value;
  Id counterpart;
  uint32_t other_weight; // What the counterpart adds to the bank at the other side's peak.
  uint32_t other_halves;
  int64_t change; // Its part in the change of the peak.
} ComparedValue;

typedef ARRAY(ComparedValue) ComparedValues;

// Each side's values that weigh more at its peak than on the other side.
typedef struct {
  ComparedValues heavier[SIDE_COUNT], unmatched[SIDE_COUNT];
  uint32_t kept_count;
} BankComparison;

typedef struct {
  Id blocks[SIDE_COUNT]; // NO_ID on a side that lacks it.
  uint32_t need[SIDE_COUNT][BANK_COUNT];
} BlockComparison;

// 0 for a block that is on one side only.
static inline int64_t block_change(const BlockComparison *pair, Bank bank) {
  bool on_both = pair->blocks[BEFORE] != NO_ID && pair->blocks[AFTER] != NO_ID;
  return on_both ? (int64_t)pair->need[AFTER][bank] - pair->need[BEFORE][bank] : 0;
}

typedef struct {
  const Flow *flows[SIDE_COUNT];
  Stage stages[SIDE_COUNT];
  Verdict verdicts[SIDE_COUNT];
  FillChange fill;
  bool one_run; // Of the compiler printed both.
  bool names_kept;
  Bank leading; // The one whose change most needs explaining.
  BankComparison banks[BANK_COUNT];
  ARRAY(BlockComparison) blocks; // In the order after, and then those that are gone.
} Comparison;

// A compiler's counts alone have a verdict, and nothing else to compare.
static inline bool has_code_on_both_sides(const Comparison *comparison) {
  return comparison->flows[BEFORE]->function->language != LANGUAGE_COUNTS &&
         comparison->flows[AFTER]->function->language != LANGUAGE_COUNTS;
}

// Completes a comparison that has its flows and stages.
void compare_peaks(Arena *arena, Comparison *comparison, bool one_text);

// Between two tile sizes few values match, and a physical register matches whatever it holds.
bool values_match_well(const Comparison *comparison, Bank bank);
// The banks that either side uses, with the leading one first.
BankList compared_banks(const Comparison *comparison);

#endif
