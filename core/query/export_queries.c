// Queries that write the whole text's analysis for another tool. docs/command-line.md has the formats.
#include "query/request.h"
#include "support/progress.h"
#include "write/graph/card.h"
#include "write/graph/dot.h"
#include "write/graph/svg.h"
#include "write/text/csv.h"
#include "write/text/markdown.h"
#include "llvm/print/json.h"
#include "llvm/print/lit.h"

enum { DEFAULT_CARD_LINES = 24 };

static void answer_dot(Request *request) {
  uint32_t max_lines = argument_number(request, "maxLines", DEFAULT_CARD_LINES);
  Walk walk = walk_functions(request);
  while (walk_next_with_code(&walk)) {
    if (!walk.visited)
      put_dot_start(request->out);
    put_dot_function(request->out, walk.loaded->arena, walk.model, walk.index, max_lines);
  }
  if (walk.visited)
    put_dot_end(request->out);
}

static void answer_svg(Request *request) {
  uint32_t max_lines = argument_number(request, "maxLines", DEFAULT_CARD_LINES);
  Svg svg = {.body = {.arena = request->arena}};
  Walk walk = walk_functions(request);
  while (walk_next_with_code(&walk))
    svg_add_function(&svg, walk.loaded->arena, walk.model, max_lines);
  if (walk.visited)
    put_svg(request->out, &svg);
}

static void answer_csv(Request *request) {
  Id bank_end = 0;
  for (Walk walk = walk_functions(request); walk_next_with_code(&walk);) {
    if (!walk.visited) {
      bank_end = csv_bank_end(walk.loaded->function->machine);
      put_csv_header(request->out, bank_end);
    }
    put_csv_function(request->out, walk.loaded->arena, walk.model, bank_end);
  }
}

static void answer_markdown(Request *request) {
  for (Walk walk = walk_functions(request); walk_next_with_code(&walk);) {
    put(request->out, walk.visited ? "\n" : "");
    put_markdown_function(request->out, walk.loaded->arena, walk.model);
  }
}

// LLVM crashes on a function that the IR section defines and the MIR lacks, so with such a section the
// test has them all.
static void keep_all_functions(Request *request, const LitSource *source, IdArray *selected) {
  uint32_t count = source->functions.count;
  if (source->ir_definition_count != count)
    diagnose(request->diagnostics, NU_ERROR, (Position){0},
             "LLVM needs MIR for just the functions that the IR section defines, which are %u and not %u",
             source->ir_definition_count, count);
  else if (selected->count < count)
    diagnose(request->diagnostics, NU_NOTE, (Position){0},
             "the test keeps all %u functions, since the IR section defines them", count);
  selected->count = 0;
  for (Id index = 0; index < count; index++)
    PUSH(request->arena, *selected, index);
}

static LoadedFunction *load_numbered(Request *request, Id index) {
  return load_function(request->arena, &session_input(request->session)->functions.items[index],
                       (ReadOptions){0});
}

// Diagnoses why the function can have no test, and notes the processor that it names.
static void prepare_lit_function(Request *request, LitTest *test, Id index) {
  Diagnostics *diagnostics = request->diagnostics;
  LoadedFunction *loaded = load_numbered(request, index);
  const Function *function = loaded->function;
  diagnostics_append(diagnostics, &loaded->diagnostics);
  if (function && suits_llvm(loaded, diagnostics))
    lit_check_function(test->source, index, function, diagnostics);
  if (function && !request_failed(request)) {
    if (!llvm_gives_answer(loaded->arena, loaded->flow, llvm_preset(test->model), diagnostics))
      diagnose(diagnostics, NU_ERROR, function->position,
               "no lit test can pass, since LLVM gives no answer for '%.*s' under the %s model",
               TEXT_ARGS(function->name), model_name(test->model));
    if (test->cpu.length == 0)
      test->cpu = text_of(text_to_string(request->arena, function->cpu));
    if (test->wave_size == 0)
      test->wave_size = function->wave_size;
  }
  arena_free(loaded->arena);
}

// LLVM answers in the order of the IR section. Each function is in the lower half of its item.
static uint64_t *in_ir_order(Request *request, Ids chosen) {
  uint64_t *order = NEW_ARRAY(request->arena, uint64_t, chosen.count);
  for (uint32_t i = 0; i < chosen.count; i++)
    order[i] = (uint64_t)session_input(request->session)->functions.items[chosen.items[i]].ir_order << 32 |
               chosen.items[i];
  sort_keys(order, chosen.count);
  return order;
}

// Half a test is of no use, so every function is tried before anything is written.
static void write_lit_test(Request *request, LitTest *test) {
  uint32_t count = test->functions.count;
  const uint64_t *order = in_ir_order(request, test->functions);
  for (uint32_t i = 0; i < count && !request_failed(request); i++) {
    progress_to_function(request->arena, i, 2 * count);
    prepare_lit_function(request, test, (Id)order[i]);
  }
  if (request_failed(request))
    return;
  if (test->cpu.length == 0) {
    test->cpu = text_of(test->wave_size == 64 ? "gfx900" : "gfx1200");
    diagnose(request->diagnostics, NU_NOTE, (Position){0},
             "the input names no target, so the test runs for %.*s; choose another with --cpu",
             TEXT_ARGS(test->cpu));
  }
  const char *prefix = put_lit_head(request->out, request->arena, test);
  for (uint32_t i = 0; i < count; i++) {
    progress_to_function(request->arena, count + i, 2 * count);
    LoadedFunction *loaded = load_numbered(request, (Id)order[i]);
    put_lit_checks(request->out, loaded->arena, loaded->flow, test->model, prefix);
    arena_free(loaded->arena);
  }
}

static void answer_lit(Request *request) {
  const char *model = argument_string(request, "model"), *cpu = argument_string(request, "cpu");
  if (model && strcmp(model, model_name(MODEL_EXACT)) == 0)
    refuse(request, "a lit test checks one of LLVM's own models: choose graphics or compute");
  LitTest test = {.model =
                      model && strcmp(model, model_name(MODEL_COMPUTE)) == 0 ? MODEL_COMPUTE : MODEL_GRAPHICS,
                  .cpu = text_of(cpu ? cpu : ""),
                  .wave_size = argument_number(request, "wave", 0)};
  IdArray selected = walk_functions(request).selected;
  if (request_failed(request))
    return;
  test.source = lit_source_new(request->arena, session_text(request->session),
                               session_input(request->session)->functions.count, request->diagnostics);
  if (!test.source)
    return;
  if (test.source->has_ir)
    keep_all_functions(request, test.source, &selected);
  test.functions = (Ids){selected.items, selected.count};
  write_lit_test(request, &test);
}

static const Parameter CARD_PARAMETERS[] = {{"maxLines", PARAMETER_NUMBER, .least = LEAST_CARD_LINES}, {0}};

const Query EXPORT_QUERIES[] = {
    {"dot", answer_dot, {SELECTION_PARAMETERS, MAX_PARAMETERS, FORMAT_PARAMETERS, CARD_PARAMETERS}},
    {"svg", answer_svg, {SELECTION_PARAMETERS, MAX_PARAMETERS, FORMAT_PARAMETERS, CARD_PARAMETERS}},
    {"csv", answer_csv, {SELECTION_PARAMETERS, MAX_PARAMETERS, FORMAT_PARAMETERS}},
    {"markdown", answer_markdown, {SELECTION_PARAMETERS, MAX_PARAMETERS, FORMAT_PARAMETERS}},
    {"lit", answer_lit, {SELECTION_PARAMETERS, FORMAT_PARAMETERS}},
    {0},
};
