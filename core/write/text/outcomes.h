// What `nextuse diff` leads with: the two verdicts, and the change by source line.
#ifndef NEXTUSE_WRITE_TEXT_OUTCOMES_H
#define NEXTUSE_WRITE_TEXT_OUTCOMES_H

#include "analysis/compare/comparison.h"
#include "support/buffer.h"
#include "support/map.h"

// A line for each verdict, and the notes that `said` lacks. Those are added to it.
void put_outcomes(Buffer *out, const char *const labels[SIDE_COUNT], const Verdict verdicts[SIDE_COUNT],
                  NameMap *said, bool color);
// By source line, or where the sides share none, by kind of value.
void put_fill_change(Buffer *out, const Machine *machine, const Comparison *comparison, bool color);

#endif
