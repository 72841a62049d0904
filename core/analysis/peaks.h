// Which of a function's banks matter most, and how high each block goes.
#ifndef NEXTUSE_ANALYSIS_PEAKS_H
#define NEXTUSE_ANALYSIS_PEAKS_H

#include "flow/flow.h"

// Of a set of banks, with a bit for each: the one that limits programs most comes first.
BankList order_banks(const Machine *machine, unsigned banks);
// The banks that the function has registers in, in that order, but on a CPU the fullest first. Never
// none: it falls back on the machine's first.
BankList shown_banks(const Flow *flow);

// The bank that the summary, the drawings and the page lead with.
static inline Bank leading_bank(const Flow *flow) {
  return shown_banks(flow).items[0];
}

// The greatest need of the block's rows in each bank, and the first row that has it.
typedef struct {
  uint32_t need[BANK_COUNT];
  Id row[BANK_COUNT]; // The block's start where the need is 0.
} BlockPeaks;

BlockPeaks block_peaks(const Flow *flow, Id block);

// NO_ID for NO_ID.
static inline uint32_t row_line(const Flow *flow, Id row) {
  return row == NO_ID ? NO_ID : flow_row_instruction(flow, row)->position.line;
}

static inline Text block_name(const Flow *flow, Id block) {
  return flow->function->blocks.items[block].name;
}

#endif
