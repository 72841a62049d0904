// A spill plan. wasm/api/types/budget.js has the formats.
#ifndef NEXTUSE_WRITE_JSON_BUDGET_H
#define NEXTUSE_WRITE_JSON_BUDGET_H

#include "analysis/plan/budget.h"
#include "write/json/json.h"

// Adds `spills`, and their totals as `budget`, to a function of the report.
void json_budget(Json function, const Budget *budget);
// The type SpillPlan.
void put_spill_plan(Buffer *out, const Budget *budget);

#endif
