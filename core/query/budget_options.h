// The arguments `budget`, `cpu` and `wave`.
#ifndef NEXTUSE_QUERY_BUDGET_OPTIONS_H
#define NEXTUSE_QUERY_BUDGET_OPTIONS_H

#include "query/request.h"
#include "write/budget.h"

// Refuses a malformed budget, an unknown CPU and a wave size that the CPU lacks.
BudgetOptions request_budget_options(Request *request);

#endif
