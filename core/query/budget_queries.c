// Queries about what a function's pressure costs, and where it comes from.
#include "query/request.h"
#include "write/json/budget.h"
#include "write/json/values.h"

static void answer_spills(Request *request) {
  BankLimits limits;
  Model *model = argument_bank_limits(request, "budget", &limits) ? request_function_model(request) : NULL;
  // A budget that is too small is part of the answer, and no failure.
  Diagnostics unused = {.arena = request->arena};
  if (model)
    put_spill_plan(request->out, apply_budget(request->arena, model, &limits, &unused));
}

static void answer_sources(Request *request) {
  LoadedFunction *loaded = request_function(request);
  Id row = loaded ? argument_index(request, "row", loaded->flow->rows.list.count) : NO_ID;
  if (!loaded || request_failed(request))
    return;
  Json object = json_new_object(request->arena);
  json_sources(object, loaded->flow, row);
  put_json(request->out, object);
}

const Query BUDGET_QUERIES[] = {
    {"spills",
     answer_spills,
     {FUNCTION_PARAMETERS,
      PARAMETERS({"budget", PARAMETER_LIMITS, .required = true, .example = EXAMPLE_BUDGET})}},
    {"sources",
     answer_sources,
     {FUNCTION_PARAMETERS, PARAMETERS({"row", PARAMETER_NUMBER, .required = true, .example = "1"})}},
    {0},
};
