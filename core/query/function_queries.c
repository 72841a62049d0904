// Queries about the text's functions and their rows, for inputs too large to report whole.
#include "distance/disagreement.h"
#include "query/request.h"
#include "write/json/facts.h"
#include "write/json/outline.h"
#include "write/json/row_details.h"

static void answer_contents(Request *request) {
  const Input *input = session_input(request->session);
  Json contents = json_new_object(request->arena);
  Json functions = json_array(contents, "functions");
  for (Id index = 0; index < input->functions.count; index++) {
    const FunctionSource *source = &input->functions.items[index];
    Json item = json_object(functions, NULL);
    json_integer(item, "index", index);
    json_function_name(item, source->name);
    json_text_or_null(item, "pass", source->pass);
    json_integer(item, "line", source->first_line);
    json_integer(item, "lastLine", source->last_line);
  }
  json_diagnostics(contents, session_diagnostics(request->session));
  put_json(request->out, contents);
}

static void answer_size(Request *request) {
  const LoadedFunction *loaded = request_function(request);
  if (!loaded)
    return;
  Json size = json_new_object(request->arena);
  json_function_size(size, loaded->flow);
  put_json(request->out, size);
}

static void answer_outline(Request *request) {
  LoadedFunction *loaded = request_function(request);
  if (!loaded)
    return;
  diagnostics_append(request->diagnostics, &loaded->diagnostics);
  const Model *model = request_model(request, loaded);
  if (!model)
    return;
  diagnostics_append(request->diagnostics, &model->diagnostics);
  put_outline(request->out, loaded, model, request->diagnostics);
}

static void answer_profile(Request *request) {
  const LoadedFunction *loaded = request_function(request);
  if (loaded)
    put_profile(request->out, loaded->flow);
}

// Gives the first row of the range, and its end.
static Id argument_rows(Request *request, const Flow *flow, Id *end) {
  uint32_t row_count = flow->rows.list.count;
  Id first = argument_number(request, "first", 0);
  uint32_t count = argument_number(request, "count", row_count);
  first = MIN(first, row_count);
  *end = first + MIN(count, row_count - first);
  return first;
}

static void answer_texts(Request *request) {
  const LoadedFunction *loaded = request_function(request);
  if (!loaded)
    return;
  Id end, first = argument_rows(request, loaded->flow, &end);
  put_row_texts(request->out, loaded->flow, first, end);
}

static unsigned banks_not_named(Request *request, const Machine *machine) {
  if (!argument_string(request, "bank"))
    return 0;
  Bank bank = argument_bank(request, machine);
  return bank == NO_ID ? ~0U : ~(1U << bank);
}

static void answer_rows(Request *request) {
  Model *model = request_function_model(request);
  if (!model)
    return;
  Id end, first = argument_rows(request, model->flow, &end);
  Ids registers = argument_indexes(request, "registers", model->flow->function->registers.count);
  const char *order = argument_string(request, "order");
  RankingFilter filter = {banks_not_named(request, flow_machine(model->flow)),
                          argument_string(request, "registers") ? &registers : NULL,
                          argument_number(request, "limit", 0), order && strcmp(order, "size") == 0};
  if (!request_failed(request))
    put_row_details(request->out, model, first, end, filter);
}

// The part of the register that goes by this name, or none.
static Lanes lanes_named(Request *request, Model *model, Id row, Id reg, const char *name) {
  NextUse *parts = NEW_ARRAY(request->arena, NextUse, MOST_LANE_PARTS);
  uint32_t count = model->queries->next_use_by_lane(model, row, reg, parts);
  for (uint32_t i = 0; i < count; i++) {
    Buffer part_name = {.arena = request->arena};
    const Register *info = &model->flow->function->registers.items[reg];
    put_lanes(&part_name, info->lane_kind, parts[i].lanes, info->lanes);
    if (text_is(buffer_text(&part_name), name))
      return parts[i].lanes;
  }
  return 0;
}

static void answer_explain(Request *request) {
  Model *model = request_function_model(request);
  if (!model)
    return;
  const Flow *flow = model->flow;
  Id row = argument_index(request, "row", flow->rows.list.count);
  Id reg = argument_index(request, "register", flow->function->registers.count);
  if (request_failed(request))
    return;
  LiveCursor live = live_cursor(request->arena, flow->function, &flow->rows, &flow->liveness);
  live_cursor_seek(&live, row);
  const char *subregister = argument_string(request, "subregister");
  Lanes lanes = live.lanes[reg] && subregister ? lanes_named(request, model, row, reg, subregister) : 0;
  if (!live.lanes[reg] || (subregister && !lanes)) {
    put(request->out, "null");
    return;
  }
  Explanation explanation = {.arena = request->arena};
  model->queries->explain(model, row, reg, lanes, &explanation);
  put_explanation(request->out, model, &explanation);
}

static void answer_disagreement(Request *request) {
  LoadedFunction *loaded = request_function(request);
  if (!loaded)
    return;
  Model *models[MODEL_COUNT];
  for (ModelKind kind = 0; kind < MODEL_COUNT; kind++)
    if (request_failed(request) || !(models[kind] = loaded_model(loaded, kind, request->diagnostics)))
      return;
  uint32_t row_count = loaded->flow->rows.list.count;
  Disagreement disagreement =
      argument_flag(request, "backwards")
          ? disagreement_before(request->arena, models, argument_number(request, "row", row_count))
          : disagreement_from(request->arena, models, argument_number(request, "row", NO_ID) + 1);
  if (disagreement.row == NO_ID) {
    put(request->out, "null");
    return;
  }
  Json found = json_new_object(request->arena);
  json_integer(found, "row", disagreement.row);
  Json picks = json_object(found, "furthest");
  for (ModelKind kind = 0; kind < MODEL_COUNT; kind++)
    json_id(picks, model_name(kind), disagreement.furthest[kind]);
  put_json(request->out, found);
}

static const Parameter RANGE_PARAMETERS[] = {
    {"first", PARAMETER_NUMBER}, {"count", PARAMETER_NUMBER, .example = "200"}, {0}};

static const Parameter FILTER_PARAMETERS[] = {{"bank", PARAMETER_TEXT},
                                              {"registers", PARAMETER_NUMBERS},
                                              {"limit", PARAMETER_NUMBER},
                                              {"order", PARAMETER_CHOICE, .choices = "distance size"},
                                              {0}};

static const Parameter EXPLAIN_PARAMETERS[] = {{"row", PARAMETER_NUMBER, .required = true, .example = "1"},
                                               {"register", PARAMETER_NUMBER, .required = true},
                                               {"subregister", PARAMETER_TEXT},
                                               {0}};

static const Parameter SEARCH_PARAMETERS[] = {{"row", PARAMETER_NUMBER}, {"backwards", PARAMETER_FLAG}, {0}};

const Query FUNCTION_QUERIES[] = {
    {"contents", answer_contents},
    {"size", answer_size, {FUNCTION_PARAMETERS}},
    {"outline", answer_outline, {FUNCTION_PARAMETERS}},
    {"profile", answer_profile, {FUNCTION_PARAMETERS}},
    {"texts", answer_texts, {FUNCTION_PARAMETERS, RANGE_PARAMETERS}},
    {"rows", answer_rows, {FUNCTION_PARAMETERS, RANGE_PARAMETERS, FILTER_PARAMETERS}},
    {"explain", answer_explain, {FUNCTION_PARAMETERS, EXPLAIN_PARAMETERS}},
    {"disagreement", answer_disagreement, {FUNCTION_PARAMETERS, SEARCH_PARAMETERS}},
    {0},
};
