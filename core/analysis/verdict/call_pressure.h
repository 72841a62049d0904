// What a CPU function holds across its calls, which keep only some registers, and how much of its
// pressure the allocator cannot lower by rematerializing.
#ifndef NEXTUSE_ANALYSIS_VERDICT_CALL_PRESSURE_H
#define NEXTUSE_ANALYSIS_VERDICT_CALL_PRESSURE_H

#include "flow/flow.h"

// In registers of one bank.
typedef struct {
  Id row; // NO_ID when no value of the bank is live across a call.
  Text callee;
  uint32_t live;      // What the values take that are live on both sides of it.
  uint32_t kept;      // Of those that the allocator may use.
  uint32_t kept_bits; // How much it keeps of each, if some values are too wide for that; else 0.
  uint32_t over;      // The part of `live` that has no room.
  uint32_t firm_over; // The same without the rematerializable values.
} CallPressure;

typedef struct {
  uint32_t firm_peak;  // The peak without the rematerializable values.
  uint32_t widest;     // The most registers that one value takes.
  CallPressure call;   // The worst one.
  uint32_t calls_over; // How many have values without room.
} FilePressure;

typedef struct {
  FilePressure banks[BANK_REG];
  Id assumed_mask_row; // A call of which the text does not tell all that it keeps, or NO_ID.
} CallPressures;

// The machine must have conventions.
CallPressures find_call_pressure(Arena *arena, const Flow *flow, const RegisterSupply *supply);

#endif
