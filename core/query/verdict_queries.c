// Queries about whether functions spill, and how many waves they get.
#include "analysis/compare/line_profile.h"
#include "analysis/peaks.h"
#include "query/verdicts.h"
#include "write/json/evidence.h"
#include "write/json/occupancy.h"
#include "write/json/report.h"
#include "write/json/verdict.h"

static bool request_verdict(Request *request, Verdict *verdict) {
  WhatIf what_if = request_what_if(request);
  LoadedFunction *loaded = request_failed(request) ? NULL : request_function(request);
  if (loaded)
    *verdict = full_verdict(request, request->arena, loaded, &what_if);
  return loaded != NULL;
}

static void answer_verdict(Request *request) {
  Verdict verdict;
  if (!request_verdict(request, &verdict))
    return;
  Json object = json_new_object(request->arena);
  json_id(object, "index", argument_number(request, "index", 0));
  json_verdict_with_evidence(object, &verdict);
  put_json(request->out, object);
}

static void answer_occupancy(Request *request) {
  Verdict verdict;
  if (!request_verdict(request, &verdict))
    return;
  Occupancy occupancy = find_occupancy(request->arena, &verdict);
  Json object = json_new_object(request->arena);
  json_occupancy(object, &verdict, &occupancy);
  json_processors(object, flow_machine(verdict.flow));
  put_json(request->out, object);
}

// What a later review needs of this build. Code without line tables is spared the work.
static void json_source_lines(Json record, LoadedFunction *loaded) {
  bool is_located = false;
  for (Id id = 0; id < loaded->function->instructions.count && !is_located; id++)
    is_located = loaded->function->instructions.items[id].source.line;
  if (!is_located)
    return;
  LineProfile profile = profile_lines(record.arena, loaded_charges(loaded), leading_bank(loaded->flow));
  json_text(record, "sourceLines", text_of(pack_profile(record.arena, &profile)));
}

static void answer_overview(Request *request) {
  WhatIf what_if = request_what_if(request);
  Walk walk = walk_functions(request);
  // Its summary mostly follows.
  walk.keeps_lone = true;
  if (request->refused)
    return;
  JsonStream stream = start_report(request->out);
  while (walk_next(&walk)) {
    Verdict verdict = find_verdict(walk.arena, walk.loaded, session_call_graph(request->session), &what_if);
    Json item = json_object(stream_next(&stream), NULL);
    json_id(item, "index", walk.index);
    json_verdict_record(item, &verdict);
    if (argument_flag(request, "sourceLines"))
      json_source_lines(item, walk.loaded);
  }
  end_report(&stream, request->diagnostics);
}

const Query VERDICT_QUERIES[] = {
    {"verdict", answer_verdict, {FUNCTION_PARAMETERS, WHAT_IF_PARAMETERS}},
    {"occupancy", answer_occupancy, {FUNCTION_PARAMETERS, WHAT_IF_PARAMETERS}},
    {"overview",
     answer_overview,
     {SELECTION_PARAMETERS, MAX_PARAMETERS, WHAT_IF_PARAMETERS,
      PARAMETERS({"sourceLines", PARAMETER_FLAG, .example = "1"})}},
    {0},
};
