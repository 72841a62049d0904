// How many registers of each bank are taken: `pressure` just before a row, `need` while it runs.
#ifndef NEXTUSE_FLOW_PRESSURE_H
#define NEXTUSE_FLOW_PRESSURE_H

#include "flow/live_cursor.h"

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
  bool has_bank[BANK_COUNT]; // The banks to report: those of the machine, and `reg` if it is in use.
  bool has_unclassed;        // Some register is in `reg`.
} Pressure;

// A row's need is the greater of two counts: while it reads its operands, and while it writes its results.
typedef struct {
  uint32_t reading[BANK_COUNT], writing[BANK_COUNT];
} RowCounts;

// For the row that the cursor stands before.
RowCounts count_row(const LiveCursor *before);

static inline bool is_shown_bank(const Pressure *pressure, Bank bank) {
  return pressure->peaks[bank].need > 0;
}

Pressure find_pressure(Arena *arena, const Function *function, const Rows *rows, const Liveness *liveness);

#endif
