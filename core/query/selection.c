// Which functions a request is about, and under which model.
#include "query/maximums.h"
#include "query/request.h"
#include "support/escape.h"
#include "support/map.h"
#include "support/progress.h"
#include "support/symbols.h"
#include "write/text/cells.h"

enum { MOST_NAMES_LISTED = 8 };

static const char MODELS[] = "auto graphics compute exact";

const Parameter FUNCTION_PARAMETERS[] = {
    {"index", PARAMETER_NUMBER, .required = true}, {"model", PARAMETER_CHOICE, .choices = MODELS}, {0}};

const Parameter SELECTION_PARAMETERS[] = {{"model", PARAMETER_CHOICE, .choices = MODELS},
                                          {"function", PARAMETER_TEXT},
                                          {"pass", PARAMETER_TEXT},
                                          {"index", PARAMETER_NUMBER},
                                          {0}};

const Parameter MAX_PARAMETERS[] = {{"max", PARAMETER_LIMITS}, {0}};

// Gives MODEL_COUNT for `auto`.
static ModelKind named_model(const Request *request) {
  const char *name = argument_string(request, "model");
  for (ModelKind kind = 0; name && kind < MODEL_COUNT; kind++)
    if (strcmp(name, model_name(kind)) == 0)
      return kind;
  return MODEL_COUNT;
}

Model *request_model(Request *request, LoadedFunction *loaded) {
  ModelKind kind = named_model(request);
  if (kind == MODEL_COUNT)
    kind = default_model(loaded, request->diagnostics);
  return loaded_model(loaded, kind, request->diagnostics);
}

Model *request_function_model(Request *request) {
  LoadedFunction *loaded = request_function(request);
  return loaded ? request_model(request, loaded) : NULL;
}

static Text name_of(const FunctionSource *source) {
  return source->name;
}

static Text pass_of(const FunctionSource *source) {
  return source->pass;
}

static void diagnose_missing(Request *request, const char *what, Text (*field)(const FunctionSource *)) {
  const Input *input = session_input(request->session);
  Buffer names = {.arena = request->arena};
  NameMap seen = name_map(request->arena);
  for (Id i = 0; i < input->functions.count && seen.entries.count <= MOST_NAMES_LISTED; i++) {
    Text name = field(&input->functions.items[i]);
    if (name.length == 0 || name_map_get(&seen, name) != NO_ID)
      continue;
    put(&names, seen.entries.count ? ", " : "; it has ");
    put_text(&names, seen.entries.count < MOST_NAMES_LISTED ? name : text_of("and more"));
    name_map_set(&seen, name, i);
  }
  diagnose(request->diagnostics, NU_ERROR, (Position){0}, "the input has no %s '%s'%s", what,
           argument_string(request, what), buffer_string(&names));
}

Walk walk_functions(Request *request) {
  Walk walk = {.request = request};
  const Input *input = session_input(request->session);
  const char *name = argument_string(request, "function"), *pass = argument_string(request, "pass");
  bool has_index = input->functions.count && argument_string(request, "index");
  Id index = has_index ? argument_index(request, "index", input->functions.count) : NO_ID;
  argument_bank_limits(request, "max", &walk.most);
  if (request->refused)
    return walk;
  diagnostics_append(request->diagnostics, session_diagnostics(request->session));

  bool name_found = false;
  for (Id i = 0; i < input->functions.count; i++) {
    const FunctionSource *source = &input->functions.items[i];
    if (name && !is_function_given(request->arena, source->name, name))
      continue;
    name_found = true;
    if ((!pass || is_name_given(request->arena, source->pass, pass)) && (!has_index || index == i))
      PUSH(request->arena, walk.selected, i);
  }
  if (input->functions.count && !name_found)
    diagnose_missing(request, "function", name_of);
  else if (input->functions.count && walk.selected.count == 0 && pass)
    diagnose_missing(request, "pass", pass_of);
  else if (input->functions.count && walk.selected.count == 0)
    refuse(request, "function %u is not named '%s'", index, name);
  return walk;
}

static bool is_kept(const Walk *walk) {
  return walk->keeps_lone && walk->selected.count == 1;
}

bool walk_next(Walk *walk) {
  Request *request = walk->request;
  walk->visited += walk->model != NULL;
  while (true) {
    // A model finds some of its diagnostics only as it is used, so they are passed on last.
    if (walk->model)
      diagnostics_append(request->diagnostics, &walk->model->diagnostics);
    if (walk->loaded) {
      attribute_diagnostics(request->diagnostics, walk->first_diagnostic,
                            session_input(request->session)->functions.items[walk->index].name);
      if (!is_kept(walk))
        arena_free(walk->loaded->arena);
    }
    walk->first_diagnostic = request->diagnostics->list.count;
    walk->loaded = NULL;
    walk->model = NULL;
    if (walk->next == walk->selected.count)
      return false;

    progress_to_function(request->arena, walk->next, walk->selected.count);
    walk->index = walk->selected.items[walk->next++];
    const FunctionSource *source = &session_input(request->session)->functions.items[walk->index];
    walk->loaded = is_kept(walk) ? session_function(request->session, walk->index)
                                 : load_function(request->arena, source, (ReadOptions){0});
    walk->arena = is_kept(walk) ? request->arena : walk->loaded->arena;
    diagnostics_append(request->diagnostics, &walk->loaded->diagnostics);
    if (walk->loaded->function)
      walk->model = request_model(request, walk->loaded);
    if (walk->model) {
      check_maximums(walk);
      return true;
    }
  }
}

bool walk_next_with_code(Walk *walk) {
  while (walk_next(walk)) {
    const Function *function = walk->loaded->function;
    if (function->language != LANGUAGE_COUNTS)
      return true;
    walk->model = NULL;
    if (!walk->without_code++)
      walk->first_without_code = function->position;
  }
  if (walk->without_code)
    diagnose(walk->request->diagnostics, walk->visited ? NU_WARNING : NU_ERROR, walk->first_without_code,
             "this format shows instructions, and %u kernel%s figures and no code; see the summary or the "
             "overview, or give the assembly",
             walk->without_code, walk->without_code == 1 ? " has" : "s have");
  return false;
}
