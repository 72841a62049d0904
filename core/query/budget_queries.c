// Queries about what a function's pressure costs, and where it comes from.
#include "analysis/occupancy.h"
#include "query/occupancy_options.h"
#include "write/json/budget.h"
#include "write/json/values.h"

static void refuse_cpu(Request *request, const char *name) {
  Buffer names = {.arena = request->arena};
  for (const Cpu *cpu = CPUS; cpu->name[0]; cpu++)
    put_format(&names, "%s%s", cpu == CPUS ? "" : ", ", cpu->name);
  refuse(request, "the occupancy of '%s' is not known; choose from %s", name, buffer_string(&names));
}

OccupancyOptions request_occupancy_options(Request *request) {
  OccupancyOptions options = {.cpu = argument_string(request, "cpu"),
                              .wave_size = argument_number(request, "wave", 0)};
  const Cpu *cpu = options.cpu ? find_cpu(text_of(options.cpu)) : NULL;
  if (options.cpu && !cpu)
    refuse_cpu(request, options.cpu);
  else if (options.wave_size && options.wave_size != 32 && options.wave_size != 64)
    refuse(request, "wave must be 32 or 64, not %u", options.wave_size);
  else if (options.wave_size == 32 && cpu && !cpu->has_wave32)
    refuse(request, "%s has only waves of 64", cpu->name);
  return options;
}

static void answer_spills(Request *request) {
  BankLimits limits;
  Model *model = argument_bank_limits(request, "budget", &limits) ? request_function_model(request) : NULL;
  // A budget that is too small is part of the answer, and no failure.
  Diagnostics unused = {.arena = request->arena};
  if (model)
    put_spill_plan(request->out, apply_budget(request->arena, model, &limits, &unused));
}

static void answer_occupancy(Request *request) {
  OccupancyOptions options = request_occupancy_options(request);
  LoadedFunction *loaded = request_failed(request) ? NULL : request_function(request);
  if (loaded)
    write_occupancy(request->out, loaded->flow, &options);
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

static const Parameter CPU_PARAMETERS[] = {
    {"cpu", PARAMETER_TEXT, .example = "gfx90a"}, {"wave", PARAMETER_NUMBER}, {0}};

const Query BUDGET_QUERIES[] = {
    {"spills",
     answer_spills,
     {FUNCTION_PARAMETERS,
      PARAMETERS({"budget", PARAMETER_LIMITS, .required = true, .example = EXAMPLE_BUDGET})}},
    {"occupancy", answer_occupancy, {FUNCTION_PARAMETERS, CPU_PARAMETERS}},
    {"sources",
     answer_sources,
     {FUNCTION_PARAMETERS, PARAMETERS({"row", PARAMETER_NUMBER, .required = true, .example = "1"})}},
    {0},
};
