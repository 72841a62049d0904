// How one bank of a CPU fares in a function.
#ifndef NEXTUSE_ANALYSIS_VERDICT_BANK_RECORD_H
#define NEXTUSE_ANALYSIS_VERDICT_BANK_RECORD_H

#include "analysis/spills/spills.h"
#include "analysis/values.h"
#include "analysis/verdict/crowding.h"

// From the least telling to the worst.
typedef enum { OUTCOME_UNKNOWN, OUTCOME_FITS, OUTCOME_TIGHT, OUTCOME_SPILLS } Outcome;

typedef struct {
  Bank bank;
  Outcome outcome;
  uint32_t available; // To the allocator.
  Peak demand;        // After allocation it includes the values that wait in slots.
  Peak held;          // The most that a loop carries into a trip, at the loop's first row.
  BankCrowding crowding;
  Values across_call;   // What is live across the worst call, as registers of BankRecords' `flow`.
  SpillTraffic traffic; // Counted after allocation, and estimated before it.
} BankRecord;

typedef struct {
  const Flow *flow; // The function's, with its spill slots as registers too.
  // Those in use, or else one. The first decides the verdict.
  BankRecord items[BANK_REG];
  uint32_t count;
} BankRecords;

static inline uint32_t registers_over(const BankRecord *record) {
  return record->demand.need - MIN(record->demand.need, record->available);
}

#endif
