// Where a CPU function's values crowd its registers: at one row, and across the calls, which keep
// only some registers.
#ifndef NEXTUSE_ANALYSIS_VERDICT_CROWDING_H
#define NEXTUSE_ANALYSIS_VERDICT_CROWDING_H

#include "flow/flow.h"

// In registers of one bank.
typedef struct {
  Id row; // NO_ID when no value of the bank is live across a call.
  Text callee;
  uint32_t live;      // What the values take that are live on both sides of it.
  uint32_t kept;      // Of those that the allocator may use.
  uint32_t kept_bits; // How much it keeps of each, if some values are too wide for that; else 0.
  uint32_t over;      // The part of `live` that has no room.
  uint32_t firm_over; // The same without the values that are cheap to make again.
} CallCrowding;

typedef struct {
  uint32_t firm_need;     // The peak without the values that are cheap to make again.
  uint32_t widest;        // The most registers that one value takes.
  CallCrowding call;      // The worst one.
  uint32_t crowded_calls; // How many have values without room.
} BankCrowding;

typedef struct {
  BankCrowding banks[BANK_REG];
  Id assumed_mask_row; // A call of which the text does not tell all that it keeps, or NO_ID.
} Crowding;

// The machine must have conventions.
Crowding find_crowding(Arena *arena, const Flow *flow, const RegisterSupply *supply);

#endif
