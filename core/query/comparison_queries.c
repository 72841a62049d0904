// Queries about how pressure changes from pass to pass, or from one text to another.
#include "query/request.h"
#include "support/map.h"
#include "write/json/comparison.h"
#include "write/json/facts.h"
#include "write/json/report.h"
#include "write/text/comparison.h"

// The functions of one text, grouped by name: a log has a dump of each after every pass.
typedef struct {
  const Input *input;
  bool second; // It is `asked->other`.
  NameMap names;
  Groups dumps;
} Log;

static Log open_log(Request *request, NuSession *session) {
  Log log = {session_input(session), session != request->session, name_map(request->arena), {0}};
  Id *group_of = new_ids(request->arena, log.input->functions.count);
  for (Id i = 0; i < log.input->functions.count; i++) {
    Text name = log.input->functions.items[i].name;
    if (name_map_get(&log.names, name) == NO_ID)
      name_map_set(&log.names, name, log.names.entries.count);
    group_of[i] = name_map_get(&log.names, name);
  }
  log.dumps = group_by(request->arena, group_of, log.input->functions.count, log.names.entries.count);
  return log;
}

static Ids dumps_of(const Log *log, Text name) {
  Id group = name_map_get(&log->names, name);
  return group == NO_ID ? (Ids){0} : group_members(log->dumps, group);
}

// A diagnostic's place is in the first text, so one about the second says in words where it is.
static void pass_on(Request *request, const Log *log, const Diagnostics *from, bool as_warnings) {
  for (uint32_t i = 0; i < from->list.count; i++) {
    const NuDiagnostic *item = &from->list.items[i];
    NuSeverity severity = as_warnings ? MIN(item->severity, NU_WARNING) : item->severity;
    NuDiagnostic *copy =
        log->second ? diagnose(request->diagnostics, severity, (Place){0}, "in the second text%s: %s",
                               item->line ? format_string(request->arena, ", at line %u", item->line) : "",
                               item->message)
                    : diagnose(request->diagnostics, severity, (Place){item->line, item->column}, "%s",
                               item->message);
    copy->command = item->command ? text_to_string(request->arena, text_of(item->command)) : NULL;
  }
}

// Reads a dump into the arena, and gives NULL when that fails. A history goes on without such a dump,
// since the log of a compiler that crashed ends in one.
static const Flow *read_stage(Request *request, Arena *arena, const Log *log, Id index, Stage *stage,
                              bool needed) {
  const FunctionSource *source = &log->input->functions.items[index];
  LoadedFunction *loaded = load_function(arena, source, (ReadOptions){0});
  if (needed || !loaded->function)
    pass_on(request, log, &loaded->diagnostics, !needed);
  if (!loaded->function)
    return NULL;
  *stage =
      describe_stage(loaded->flow, source, index, ids_lower_bound(dumps_of(log, source->name), index) + 1);
  return loaded->flow;
}

// Holds one dump in memory at a time.
static Stages read_history(Request *request, Arena *arena, const Log *log, Ids dumps) {
  const NuHost *host = arena_host(arena);
  Stages stages = {0};
  Arena *scratch = arena_new(arena);
  for (uint32_t i = 0; i < dumps.count; i++) {
    host->progress(host->context, (double)dumps.items[i] / log->input->functions.count);
    Stage stage;
    if (read_stage(request, scratch, log, dumps.items[i], &stage, false))
      PUSH(arena, stages, stage);
    arena_clear(scratch);
  }
  if (!stages.count)
    diagnose(request->diagnostics, NU_ERROR, (Place){0}, "no dump of '%.*s' could be read",
             TEXT_ARGS(log->input->functions.items[dumps.items[0]].name));
  return stages;
}

static bool read_comparison(Request *request, Arena *arena, const Log logs[SIDE_COUNT],
                            const Id indexes[SIDE_COUNT], Comparison *comparison) {
  *comparison = (Comparison){0};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    comparison->flows[side] =
        read_stage(request, arena, &logs[side], indexes[side], &comparison->stages[side], true);
    if (!comparison->flows[side])
      return false;
  }
  compare_peaks(arena, comparison, !logs[AFTER].second);
  return true;
}

// With one text, both sides are that text. False when one has no function; its diagnostics say why.
static bool open_logs(Request *request, Log logs[SIDE_COUNT], bool all_diagnostics) {
  NuSession *other = request->asked->other;
  NuSession *sessions[SIDE_COUNT] = {request->session, other ? other : request->session};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    logs[side] = open_log(request, sessions[side]);
    if ((side == BEFORE || logs[side].second) && (all_diagnostics || !logs[side].input->functions.count))
      pass_on(request, &logs[side], session_diagnostics(sessions[side]), false);
  }
  return logs[BEFORE].input->functions.count && logs[AFTER].input->functions.count;
}

static void diagnose_missing_function(Request *request) {
  diagnose(request->diagnostics, NU_ERROR, (Place){0}, "the input has no function '%s'",
           argument_string(request, "function"));
}

static void answer_passes(Request *request) {
  Log logs[SIDE_COUNT];
  if (!open_logs(request, logs, false))
    return;
  const char *asked = argument_string(request, "function");
  Text name = asked ? text_of(asked) : logs->input->functions.items[0].name;
  Ids dumps = dumps_of(logs, name);
  if (!dumps.count) {
    diagnose_missing_function(request);
    return;
  }
  Stages stages = read_history(request, request->arena, logs, dumps);
  Json object = json_new_object(request->arena);
  json_history(object, name, &stages);
  json_diagnostics(object, request->diagnostics);
  put_json(request->out, object);
}

static void answer_diff(Request *request) {
  Log logs[SIDE_COUNT];
  if (!open_logs(request, logs, false))
    return;
  Id indexes[SIDE_COUNT];
  indexes[BEFORE] = argument_index(request, "before", logs[BEFORE].input->functions.count);
  indexes[AFTER] = argument_index(request, "after", logs[AFTER].input->functions.count);
  Comparison comparison;
  if (request_failed(request) || !read_comparison(request, request->arena, logs, indexes, &comparison))
    return;
  Json object = json_new_object(request->arena);
  json_comparison(object, &comparison);
  put_json(request->out, object);
}

// The position among `dumps` of the pass that the argument numbers, or names. Of several with the name
// it is the first from `start` on, or else the last.
static Id find_pass(Request *request, const Log *log, Ids dumps, const char *argument, Id start) {
  const char *value = argument_string(request, argument);
  Id found = NO_ID;
  if (value[0] && !value[strspn(value, "0123456789")])
    found = argument_number(request, argument, 0) - 1;
  else
    for (Id i = 0; i < dumps.count && (found == NO_ID || found < start); i++)
      if (text_is(log->input->functions.items[dumps.items[i]].pass, value))
        found = i;
  if (found < dumps.count)
    return found;
  diagnose(request->diagnostics, NU_ERROR, (Place){0},
           "'%.*s' has no pass '%s'%s; give a name from a banner, or a number from 1 to %u",
           TEXT_ARGS(log->input->functions.items[dumps.items[0]].name), value,
           log->second ? " in the second text" : "", dumps.count);
  return NO_ID;
}

// Each side defaults to its last dump; in one log, `from` defaults to the dump before `to`.
static bool choose_passes(Request *request, const Log logs[SIDE_COUNT], const Ids dumps[SIDE_COUNT],
                          Id indexes[SIDE_COUNT]) {
  bool one_log = !logs[AFTER].second, has_from = argument_string(request, "from");
  Id from = has_from ? find_pass(request, &logs[BEFORE], dumps[BEFORE], "from", 0) : dumps[BEFORE].count - 1;
  Id to = dumps[AFTER].count - 1;
  if (argument_string(request, "to"))
    to = find_pass(request, &logs[AFTER], dumps[AFTER], "to", one_log && has_from ? from + 1 : 0);
  if (from == NO_ID || to == NO_ID)
    return false;
  if (one_log && !has_from && to == 0) {
    diagnose(request->diagnostics, NU_ERROR, (Place){0},
             "no dump comes before '%s', so there is nothing to compare it with",
             argument_string(request, "to"));
    return false;
  }
  indexes[BEFORE] = dumps[BEFORE].items[one_log && !has_from ? to - 1 : from];
  indexes[AFTER] = dumps[AFTER].items[to];
  return true;
}

// What `nextuse diff` is in the middle of.
typedef struct {
  Request *request;
  Log logs[SIDE_COUNT];
  JsonStream *json; // NULL for text.
  bool color;
  uint32_t written;
} Difference;

static void write_function(Difference *difference, Text name, const Ids dumps[SIDE_COUNT]) {
  Request *request = difference->request;
  Arena *arena = arena_new(request->arena);
  FunctionDifference found = {.name = name, .on_side = {dumps[BEFORE].count > 0, dumps[AFTER].count > 0}};
  Id indexes[SIDE_COUNT];
  bool chosen = false;
  if (!difference->logs[AFTER].second && !argument_string(request, "from") &&
      !argument_string(request, "to")) {
    found.history = read_history(request, arena, difference->logs, dumps[BEFORE]);
    Id after = biggest_jump(&found.history).after;
    chosen = after < found.history.count;
    for (Side side = 0; chosen && side < SIDE_COUNT; side++)
      indexes[side] = found.history.items[after - (side == BEFORE)].index;
  } else if (found.on_side[BEFORE] && found.on_side[AFTER]) {
    chosen = choose_passes(request, difference->logs, dumps, indexes);
  }
  Comparison comparison;
  if (chosen && read_comparison(request, arena, difference->logs, indexes, &comparison))
    found.comparison = &comparison;

  if (found.history.count || found.comparison || found.on_side[BEFORE] != found.on_side[AFTER]) {
    if (difference->json) {
      json_difference(json_object(stream_next(difference->json), NULL), &found);
    } else {
      put(request->out, difference->written++ ? "\n" : "");
      put_difference(request->out, &found, difference->color);
    }
  }
  arena_free(arena);
}

// Functions pair up by name, except that two texts with one function each are always compared.
static void write_functions(Difference *difference) {
  Request *request = difference->request;
  const Log *logs = difference->logs;
  const char *asked = argument_string(request, "function");
  bool only_pair = logs[BEFORE].names.entries.count == 1 && logs[AFTER].names.entries.count == 1, any = false;
  for (Side side = 0; side < (only_pair ? 1 : SIDE_COUNT); side++)
    for (Id group = 0; group < logs[side].names.entries.count; group++) {
      Text name = logs[side].names.entries.items[group].name;
      Ids dumps[SIDE_COUNT] = {dumps_of(&logs[BEFORE], name), only_pair ? group_members(logs[AFTER].dumps, 0)
                                                                        : dumps_of(&logs[AFTER], name)};
      bool alone = !logs[AFTER].second && dumps[BEFORE].count < 2;
      if ((asked && !text_is(name, asked)) || (side == AFTER && dumps[BEFORE].count) || alone)
        continue;
      any = true;
      write_function(difference, name, dumps);
    }
  if (any)
    return;
  if (asked && !dumps_of(logs, text_of(asked)).count)
    diagnose_missing_function(request);
  else
    diagnose(request->diagnostics, NU_ERROR, (Place){0},
             "there is nothing to compare: give two files, or a log with several dumps of a function")
        ->command = "llc -print-after-all kernel.ll -filetype=null 2> passes.log";
}

static void write_difference(Request *request, JsonStream *json) {
  Difference difference = {.request = request, .json = json, .color = argument_flag(request, "color")};
  if (open_logs(request, difference.logs, true))
    write_functions(&difference);
}

static void answer_diff_text(Request *request) {
  write_difference(request, NULL);
}

static void answer_diff_json(Request *request) {
  JsonStream stream = start_report(request->out);
  write_difference(request, &stream);
  end_report(&stream, request->diagnostics);
}

static const Parameter DIFFERENCE_PARAMETERS[] = {{"function", PARAMETER_TEXT},
                                                  {"from", PARAMETER_TEXT},
                                                  {"to", PARAMETER_TEXT},
                                                  {"color", PARAMETER_FLAG},
                                                  {0}};

const Query COMPARISON_QUERIES[] = {
    {"passes", answer_passes, {PARAMETERS({"function", PARAMETER_TEXT})}},
    {"diff",
     answer_diff,
     {PARAMETERS({"before", PARAMETER_NUMBER, .required = true},
                 {"after", PARAMETER_NUMBER, .required = true})}},
    {"diff-text", answer_diff_text, {DIFFERENCE_PARAMETERS}},
    {"diff-json", answer_diff_json, {DIFFERENCE_PARAMETERS}},
    {0},
};
