// Queries about how pressure changes from pass to pass, or from one text to another.
#include "analysis/peaks.h"
#include "query/verdicts.h"
#include "support/progress.h"
#include "support/symbols.h"
#include "write/json/comparison.h"
#include "write/json/facts.h"
#include "write/json/report.h"
#include "write/text/comparison.h"

// The what-ifs of a second text have this before their names.
#define OTHER "other."

// With one text, both sides are that text. False when one has no function; its diagnostics say why.
static bool open_logs(Request *request, Log logs[SIDE_COUNT], bool all_diagnostics) {
  NuSession *other = request->asked->other;
  NuSession *sessions[SIDE_COUNT] = {request->session, other ? other : request->session};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    logs[side] = open_log(request->arena, session_input(sessions[side]), sessions[side] != request->session);
    logs[side].graph = session_call_graph(sessions[side]);
    logs[side].what_if = prefixed_what_if(request, logs[side].second ? OTHER : "");
    if ((side == BEFORE || logs[side].second) && (all_diagnostics || !logs[side].input->functions.count))
      pass_on_diagnostics(request->diagnostics, &logs[side], session_diagnostics(sessions[side]), NU_ERROR);
  }
  return !request->refused && logs[BEFORE].input->functions.count && logs[AFTER].input->functions.count;
}

static bool is_asked_for(const Request *request, Text name) {
  const char *asked = argument_string(request, "function");
  return !asked || is_function_given(request->arena, name, asked);
}

// The first function of the log that the argument `function` allows. None after diagnosing that there is
// none.
static Ids first_asked_for(Request *request, const Log *log) {
  for (Id i = 0; i < log->names.entries.count; i++)
    if (is_asked_for(request, log->names.entries.items[i].name))
      return group_members(log->dumps, i);
  diagnose(request->diagnostics, NU_ERROR, (Position){0}, "the input has no function '%s'",
           argument_string(request, "function"));
  return (Ids){0};
}

static void put_with_diagnostics(Request *request, Json object) {
  json_diagnostics(object, request->diagnostics);
  put_json(request->out, object);
}

static void answer_passes(Request *request) {
  Log logs[SIDE_COUNT];
  Ids dumps = open_logs(request, logs, false) ? first_asked_for(request, logs) : (Ids){0};
  Stages stages = dumps.count ? read_history(request->arena, logs, dumps, request->diagnostics) : (Stages){0};
  if (!stages.count)
    return;
  Json object = json_new_object(request->arena);
  json_history(object, stages.items[0].source->name, &stages);
  put_with_diagnostics(request, object);
}

static void answer_diff(Request *request) {
  Log logs[SIDE_COUNT];
  if (!open_logs(request, logs, false))
    return;
  Id indexes[SIDE_COUNT];
  indexes[BEFORE] = argument_index(request, "before", logs[BEFORE].input->functions.count);
  indexes[AFTER] = argument_index(request, "after", logs[AFTER].input->functions.count);
  Comparison *comparison =
      request_failed(request) ? NULL : compare_dumps(request->arena, logs, indexes, request->diagnostics);
  if (!comparison)
    return;
  Json object = json_new_object(request->arena);
  json_comparison(object, comparison);
  put_with_diagnostics(request, object);
}

// A page may still hold a choice that was made for another function, so one that does not fit is no choice.
static Id argument_dump(const Request *request, const char *name, Ids dumps) {
  Id index = argument_number(request, name, NO_ID), position = ids_lower_bound(dumps, index);
  return position < dumps.count && dumps.items[position] == index ? index : NO_ID;
}

static void answer_compare(Request *request) {
  Log logs[SIDE_COUNT];
  if (!open_logs(request, logs, true))
    return;
  Id index = argument_index(request, "index", logs[BEFORE].input->functions.count);
  if (request->refused)
    return;
  Pairing pairing = pair_function(logs, log_source(logs, index)->name);
  DumpChoice choice = {.indexes = {argument_dump(request, "before", pairing.dumps[BEFORE]),
                                   argument_dump(request, "after", pairing.dumps[AFTER])}};
  FunctionDifference difference =
      find_difference(request->arena, logs, pairing, &choice, request->diagnostics);
  Json object = json_new_object(request->arena);
  json_difference(object, &difference);
  json_choices(object, &pairing);
  put_with_diagnostics(request, object);
}

static void diagnose_nothing_to_compare(Request *request, const Log *log) {
  if (first_asked_for(request, log).count)
    diagnose(request->diagnostics, NU_ERROR, (Position){0},
             "there is nothing to compare: give two files, or a log with several dumps of a function")
        ->command = "llc -print-after-all kernel.ll -filetype=null 2> passes.log";
}

// `json` is NULL for text.
static void write_differences(Request *request, const Log logs[SIDE_COUNT], const DumpChoice *choice,
                              JsonStream *json) {
  Pairings pairings = pair_functions(request->arena, logs);
  uint32_t tried = 0, written = 0;
  for (uint32_t i = 0; i < pairings.count; i++) {
    Pairing pairing = pairings.items[i];
    if (!is_asked_for(request, pairing.name) || (!logs[AFTER].second && pairing.dumps[BEFORE].count < 2))
      continue;
    tried++;
    // Within one text, each dump tells its own place.
    if (logs[AFTER].second)
      progress_to_function(request->arena, i, pairings.count);
    Arena *arena = arena_new(request->arena);
    FunctionDifference found = find_difference(arena, logs, pairing, choice, request->diagnostics);
    bool has_news = found.history.count || found.comparison || is_on_one_side(&pairing);
    if (has_news && json) {
      json_difference(json_object(stream_next(json), NULL), &found);
    } else if (has_news) {
      put(request->out, written++ ? "\n" : "");
      put_difference(request->out, &found, argument_flag(request, "color"));
    }
    arena_free(arena);
  }
  if (!tried)
    diagnose_nothing_to_compare(request, logs);
}

static DumpChoice request_dump_choice(Request *request) {
  DumpChoice choice = {argument_string(request, "from"),
                       argument_string(request, "to"),
                       argument_string(request, "pass"),
                       {NO_ID, NO_ID}};
  if (choice.pass && (choice.from || choice.to))
    refuse(request, "pass chooses both sides, so it cannot go with from or to");
  return choice;
}

static void answer_diff_text(Request *request) {
  DumpChoice choice = request_dump_choice(request);
  Log logs[SIDE_COUNT];
  if (open_logs(request, logs, true))
    write_differences(request, logs, &choice, NULL);
}

static void answer_diff_json(Request *request) {
  DumpChoice choice = request_dump_choice(request);
  Log logs[SIDE_COUNT];
  bool opened = open_logs(request, logs, true);
  if (request->refused)
    return;
  JsonStream stream = start_report(request->out);
  if (opened)
    write_differences(request, logs, &choice, &stream);
  end_report(&stream, request->diagnostics);
}

// The side before is what a baseline stored of its lines. Without that, it has none.
static void answer_line_changes(Request *request) {
  const char *before = argument_string(request, "before");
  LineProfile profiles[SIDE_COUNT] = {{.unlocated = {.kind = FILL_KIND_COUNT}}};
  if (before && !unpack_profile(request->arena, text_of(before), &profiles[BEFORE]))
    refuse(request, "the baseline's sourceLines are damaged; make it again");
  LoadedFunction *loaded = request_failed(request) ? NULL : request_function(request);
  if (!loaded)
    return;
  profiles[AFTER] = profile_lines(request->arena, loaded_charges(loaded), leading_bank(loaded->flow));
  LineChanges changes = compare_lines(request->arena, profiles, false);
  Json object = json_new_object(request->arena);
  json_line_changes(json_array(object, "lines"), &changes, (Sources *[]){NULL, profiles[AFTER].sources});
  put_json(request->out, object);
}

static const Parameter LINE_CHANGE_PARAMETERS[] = {
    {"before", PARAMETER_TEXT, .example = "0 1 0 0 0\n@kernel.cl\n9 2 0 4 8\n"}, {0}};

static const Parameter DIFF_PARAMETERS[] = {
    {"before", PARAMETER_NUMBER, .required = true}, {"after", PARAMETER_NUMBER, .required = true}, {0}};

static const Parameter COMPARE_PARAMETERS[] = {{"index", PARAMETER_NUMBER, .required = true},
                                               {"before", PARAMETER_NUMBER},
                                               {"after", PARAMETER_NUMBER},
                                               {0}};

static const Parameter DIFFERENCE_PARAMETERS[] = {
    {"function", PARAMETER_TEXT}, {"from", PARAMETER_TEXT},  {"to", PARAMETER_TEXT},
    {"pass", PARAMETER_TEXT},     {"color", PARAMETER_FLAG}, {0},
};

static const Parameter SIDES_PARAMETERS[] = {
    WHAT_IF_PARAMETER_ITEMS(""), WHAT_IF_PARAMETER_ITEMS(OTHER), {0}};

const Query COMPARISON_QUERIES[] = {
    {"passes", answer_passes, {PARAMETERS({"function", PARAMETER_TEXT})}},
    {"diff", answer_diff, {DIFF_PARAMETERS}},
    {"compare", answer_compare, {COMPARE_PARAMETERS, SIDES_PARAMETERS}},
    {"line-changes", answer_line_changes, {FUNCTION_PARAMETERS, LINE_CHANGE_PARAMETERS}},
    {"diff-text", answer_diff_text, {DIFFERENCE_PARAMETERS, SIDES_PARAMETERS}},
    {"diff-json", answer_diff_json, {DIFFERENCE_PARAMETERS, SIDES_PARAMETERS}},
    {0},
};
