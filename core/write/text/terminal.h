// The formats for a terminal, one function at a time.
#ifndef NEXTUSE_WRITE_TEXT_TERMINAL_H
#define NEXTUSE_WRITE_TEXT_TERMINAL_H

#include "analysis/findings.h"

// The verdict, and then why so many registers: each bank's peak, and what is live there.
void put_summary(Buffer *out, const Findings *findings, bool color);
// Every row, with every live register.
void put_table(Buffer *out, Model *model, bool color);

#endif
