// The query about what a budget would spill.
#include "query/request.h"
#include "write/json/budget.h"

static void answer_spills(Request *request) {
  BankLimits limits;
  Model *model = argument_bank_limits(request, "budget", &limits) ? request_function_model(request) : NULL;
  // A budget that is too small is part of the answer, and no failure.
  Diagnostics unused = {.arena = request->arena};
  if (model)
    put_spill_plan(request->out,
                   apply_budget(request->arena, request_function(request), model, &limits, &unused));
}

const Query BUDGET_QUERIES[] = {
    {"spills",
     answer_spills,
     {FUNCTION_PARAMETERS,
      PARAMETERS({"budget", PARAMETER_LIMITS, .required = true, .example = EXAMPLE_BUDGET})}},
    {0},
};
