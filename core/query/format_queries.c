// Queries that write the whole text's analysis in one format.
#include "query/budget_options.h"
#include "query/phases.h"
#include "write/json/facts.h"
#include "write/json/report.h"
#include "write/text/terminal.h"
#include "llvm/print/json.h"

enum { REPORT_VERSION = 1 };

static void answer_json(Request *request) {
  BudgetOptions options = request_budget_options(request);
  Walk walk = walk_functions(request);
  if (request->refused)
    return;
  put_format(request->out, "{\"version\":%d,\"functions\":[", REPORT_VERSION);
  while (walk_next(&walk)) {
    put(request->out, walk.visited ? "," : "");
    put_report_function(request->out, walk.model, &options, request->diagnostics);
  }
  put(request->out, "],\"diagnostics\":");
  put_json(request->out, json_diagnostics(json_new_object(request->arena), request->diagnostics));
  put(request->out, "}\n");
}

static void answer_summary(Request *request) {
  BudgetOptions options = request_budget_options(request);
  for (Walk walk = walk_functions(request); walk_next(&walk);) {
    put(request->out, walk.visited ? "\n" : "");
    put_summary(request->out, walk.model, &options, argument_flag(request, "color"), request->diagnostics);
  }
}

static void answer_table(Request *request) {
  for (Walk walk = walk_functions(request); walk_next(&walk);) {
    put(request->out, walk.visited ? "\n" : "");
    put_table(request->out, walk.model, argument_flag(request, "color"));
  }
}

static void answer_llvm_json(Request *request) {
  const char *model = argument_string(request, "model");
  if (model && strcmp(model, model_name(MODEL_EXACT)) == 0) {
    refuse(request, "LLVM's JSON is for its own models: choose graphics or compute");
    return;
  }
  for (Walk walk = walk_functions(request); walk_next(&walk);) {
    if (!suits_llvm(walk.loaded, request->diagnostics))
      continue;
    LlvmJsonOptions options = {
        llvm_preset(walk.model->kind == MODEL_COMPUTE ? MODEL_COMPUTE : MODEL_GRAPHICS), true, true};
    // The walk's model gives the same diagnostics.
    put_llvm_json(request->out, walk.loaded->flow, options, &(Diagnostics){.arena = walk.loaded->arena});
    put_char(request->out, '\n');
  }
}

static void override_switch(const Request *request, const char *name, bool *value) {
  if (argument_string(request, name))
    *value = argument_flag(request, name);
}

static LlvmJsonOptions llc_options(Request *request) {
  const char *config = argument_string(request, "config");
  bool compute = config && strcmp(config, model_name(MODEL_COMPUTE)) == 0;
  if (config && !compute && strcmp(config, model_name(MODEL_GRAPHICS)) != 0)
    refuse(request, "there is no config '%s'; choose graphics or compute", config);
  LlvmSwitches switches = llvm_preset(compute ? MODEL_COMPUTE : MODEL_GRAPHICS);
  override_switch(request, "count-phis", &switches.count_phis);
  override_switch(request, "forward-only", &switches.forward_only);
  override_switch(request, "precise-use-modeling", &switches.precise);
  override_switch(request, "use-preheader-model", &switches.preheader);
  override_switch(request, "distance-cache", &switches.reuse);
  return (LlvmJsonOptions){switches, argument_flag(request, "verbose"), argument_flag(request, "def-to-use")};
}

// As llc: functions come in the order of the IR section, and the triple is the command line's.
static void answer_llc(Request *request) {
  LlvmJsonOptions options = llc_options(request);
  const char *triple = argument_string(request, "triple");
  if (request->refused)
    return;
  const Input *input = session_input(request->session);
  diagnostics_append(request->diagnostics, session_diagnostics(request->session));
  uint64_t *order = NEW_ARRAY(request->arena, uint64_t, input->functions.count);
  for (Id index = 0; index < input->functions.count; index++)
    order[index] = (uint64_t)input->functions.items[index].ir_order << 32 | index;
  sort_keys(order, input->functions.count);

  const NuHost *host = arena_host(request->arena);
  for (uint32_t i = 0; i < input->functions.count; i++) {
    host->progress(host->context, (double)i / input->functions.count);
    LoadedFunction *loaded = load_function(request->arena, &input->functions.items[(Id)order[i]],
                                           (ReadOptions){text_of(triple ? triple : "")});
    diagnostics_append(request->diagnostics, &loaded->diagnostics);
    if (loaded->function && suits_llvm(loaded, request->diagnostics) && !argument_flag(request, "quiet"))
      put_llvm_json(request->out, loaded->flow, options, request->diagnostics);
    arena_free(loaded->arena);
  }
}

static void answer_llc_phases(Request *request) {
  time_phases(request, llc_options(request));
}

const Query FORMAT_QUERIES[] = {{"json", answer_json},
                                {"summary", answer_summary},
                                {"table", answer_table},
                                {"llvm-json", answer_llvm_json},
                                {"llc", answer_llc},
                                {"llc-phases", answer_llc_phases},
                                {0}};
