// A spill plan, as a section of the summary.
#ifndef NEXTUSE_WRITE_TEXT_BUDGET_H
#define NEXTUSE_WRITE_TEXT_BUDGET_H

#include "analysis/plan/budget.h"
#include "support/buffer.h"

void put_budget_section(Buffer *out, const Budget *budget, bool color);

#endif
