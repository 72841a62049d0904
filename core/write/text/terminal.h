// The formats for a terminal, one function at a time.
#ifndef NEXTUSE_WRITE_TEXT_TERMINAL_H
#define NEXTUSE_WRITE_TEXT_TERMINAL_H

#include "analysis/findings.h"

typedef struct {
  bool verbose;
  uint32_t most_lines; // Unless it is verbose. A long verdict or a budget may take more.
  bool color;
} SummaryStyle;

// The verdict, and then why so many registers.
void put_summary(Buffer *out, const Findings *findings, SummaryStyle style);
// Every row, with every live register.
void put_table(Buffer *out, Model *model, bool color);

#endif
