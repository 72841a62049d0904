// Queries that write the whole text's analysis in one format.
#include "analysis/peaks.h"
#include "query/verdicts.h"
#include "support/progress.h"
#include "write/json/report.h"
#include "write/text/inlined_calls.h"
#include "write/text/terminal.h"
#include "llvm/print/json.h"

enum { SCREEN_LINES = 30 };

const Parameter FORMAT_PARAMETERS[] = {WHAT_IF_PARAMETER_ITEMS(""), {"color", PARAMETER_FLAG}, {0}};

// What the report and the summary are asked for.
typedef struct {
  bool has_budget;
  BankLimits budget;
  WhatIf what_if;
} FindingOptions;

static FindingOptions request_finding_options(Request *request) {
  FindingOptions options;
  options.has_budget = argument_bank_limits(request, "budget", &options.budget);
  options.what_if = request_what_if(request);
  return options;
}

static Findings gather_findings(const Walk *walk, const FindingOptions *options) {
  Arena *arena = walk->arena;
  Findings findings = {.model = walk->model, .spills = loaded_spills(walk->loaded)};
  findings.fill = fill_at_peak(arena, walk->loaded, leading_bank(walk->loaded->flow));
  findings.private_lines = find_private_lines(arena, loaded_charges(walk->loaded));
  findings.verdict = walk_verdict(walk, &options->what_if);
  findings.occupancy = find_occupancy(arena, &findings.verdict);
  const Function *function = walk->loaded->function;
  if (options->has_budget && function->language == LANGUAGE_COUNTS)
    diagnose(walk->request->diagnostics, NU_WARNING, function->position,
             "'%.*s' has figures and no code, so no spills can be planned for it", TEXT_ARGS(function->name));
  else if (options->has_budget)
    findings.budget =
        apply_budget(arena, walk->loaded, walk->model, &options->budget, walk->request->diagnostics);
  return findings;
}

static void answer_json(Request *request) {
  FindingOptions options = request_finding_options(request);
  Walk walk = walk_functions(request);
  if (request->refused)
    return;
  JsonStream stream = start_report(request->out);
  while (walk_next(&walk)) {
    Findings findings = gather_findings(&walk, &options);
    stream_report_function(&stream, &findings);
  }
  end_report(&stream, request->diagnostics);
}

static void answer_summary(Request *request) {
  FindingOptions options = request_finding_options(request);
  SummaryStyle style = {argument_flag(request, "verbose"), argument_number(request, "lines", SCREEN_LINES),
                        argument_flag(request, "color")};
  const char *wanted = argument_string(request, "open");
  uint32_t opened = 0;
  Walk walk = walk_functions(request);
  walk.keeps_lone = true;
  while (walk_next(&walk)) {
    Findings findings = gather_findings(&walk, &options);
    put(request->out, walk.visited ? "\n" : "");
    put_summary(request->out, &findings, style);
    if (wanted)
      opened += put_opened_lines(request->out, &findings.fill, text_of(wanted), style.color);
  }
  if (wanted && !opened && !request_failed(request))
    diagnose(request->diagnostics, NU_WARNING, (Position){0},
             "nothing at the peak is defined at '%s'; open a FILE:LINE that the answer lists", wanted);
}

static void answer_table(Request *request) {
  for (Walk walk = walk_functions(request); walk_next_with_code(&walk);) {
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
  for (Walk walk = walk_functions(request); walk_next_with_code(&walk);) {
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
  const Input *input = session_input(request->session);
  diagnostics_append(request->diagnostics, session_diagnostics(request->session));
  uint64_t *order = NEW_ARRAY(request->arena, uint64_t, input->functions.count);
  for (Id index = 0; index < input->functions.count; index++)
    order[index] = (uint64_t)input->functions.items[index].ir_order << 32 | index;
  sort_keys(order, input->functions.count);

  for (uint32_t i = 0; i < input->functions.count; i++) {
    progress_to_function(request->arena, i, input->functions.count);
    LoadedFunction *loaded = load_function(request->arena, &input->functions.items[(Id)order[i]],
                                           (ReadOptions){text_of(triple ? triple : "")});
    diagnostics_append(request->diagnostics, &loaded->diagnostics);
    if (loaded->function && suits_llvm(loaded, request->diagnostics) && !argument_flag(request, "quiet"))
      put_llvm_json(request->out, loaded->flow, options, request->diagnostics);
    arena_free(loaded->arena);
  }
}

static const Parameter BUDGET_PARAMETERS[] = {{"budget", PARAMETER_LIMITS, .example = EXAMPLE_BUDGET}, {0}};

static const Parameter SUMMARY_PARAMETERS[] = {{"verbose", PARAMETER_FLAG, .example = "1"},
                                               {"lines", PARAMETER_NUMBER, .example = "20"},
                                               {"open", PARAMETER_TEXT, .example = "kernels.py:47"},
                                               {0}};

static const Parameter LLC_PARAMETERS[] = {
    {"config", PARAMETER_CHOICE, .choices = "graphics compute"},
    {"triple", PARAMETER_TEXT},
    {"count-phis", PARAMETER_FLAG},
    {"forward-only", PARAMETER_FLAG},
    {"precise-use-modeling", PARAMETER_FLAG},
    {"use-preheader-model", PARAMETER_FLAG},
    {"distance-cache", PARAMETER_FLAG},
    {"verbose", PARAMETER_FLAG, .example = "1"},
    {"def-to-use", PARAMETER_FLAG, .example = "1"},
    {"quiet", PARAMETER_FLAG},
    {0},
};

const Query FORMAT_QUERIES[] = {
    {"json", answer_json, {SELECTION_PARAMETERS, MAX_PARAMETERS, FORMAT_PARAMETERS, BUDGET_PARAMETERS}},
    {"summary",
     answer_summary,
     {SELECTION_PARAMETERS, MAX_PARAMETERS, FORMAT_PARAMETERS, BUDGET_PARAMETERS, SUMMARY_PARAMETERS}},
    {"table", answer_table, {SELECTION_PARAMETERS, MAX_PARAMETERS, FORMAT_PARAMETERS}},
    {"llvm-json", answer_llvm_json, {SELECTION_PARAMETERS, MAX_PARAMETERS, FORMAT_PARAMETERS}},
    {"llc", answer_llc, {LLC_PARAMETERS}},
    {0},
};
