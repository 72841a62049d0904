// The arguments `budget`, `cpu` and `wave`.
#ifndef NEXTUSE_QUERY_BUDGET_OPTIONS_H
#define NEXTUSE_QUERY_BUDGET_OPTIONS_H

#include "query/request.h"
#include "write/budget.h"

#define EXAMPLE_BUDGET "vgpr=4,sgpr=16,reg=4"

// Refuses a malformed budget, an unknown CPU and a wave size that the CPU lacks.
BudgetOptions request_budget_options(Request *request);

#endif
