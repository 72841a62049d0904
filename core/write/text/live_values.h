// A register file's peak, with the live values whose next uses are furthest.
#ifndef NEXTUSE_WRITE_TEXT_LIVE_VALUES_H
#define NEXTUSE_WRITE_TEXT_LIVE_VALUES_H

#include "analysis/findings.h"
#include "support/buffer.h"

enum { MOST_VALUES_LISTED = 10 };

// With the instruction there and its source line, if `most` is all that can be listed.
void put_live_values_section(Buffer *out, const Findings *findings, Bank bank, uint32_t most, bool color);

#endif
