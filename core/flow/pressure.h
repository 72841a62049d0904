// How many registers of each bank are taken: `pressure` just before a row, `need` while it runs.
#ifndef NEXTUSE_FLOW_PRESSURE_H
#define NEXTUSE_FLOW_PRESSURE_H

#include "flow/liveness.h"

typedef struct {
  uint32_t pressure[BANK_COUNT], need[BANK_COUNT];
} RowPressure;

typedef struct {
  uint32_t need;
  Id row; // The first row with that need; NO_ID when the need is 0.
} Peak;

typedef struct {
  RowPressure *of_row;
  Peak peaks[BANK_COUNT];
  bool has_bank[BANK_COUNT]; // The banks to show: those of the target, and any other in use.
} Pressure;

Pressure find_pressure(Arena *arena, const Function *function, const Rows *rows, const Liveness *liveness);

#endif
