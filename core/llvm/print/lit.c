#include "llvm/print/lit.h"

#include "support/scan.h"
#include "llvm/print/json.h"

static bool is_harmless_in_shell(char c) {
  return is_word_char(c) || text_has(text_of("-+,."), c);
}

// A RUN line goes to a shell, so whatever comes from the input is cut to one harmless word.
static void put_flag(Buffer *out, const char *flag, Text value) {
  put(out, flag);
  put_text(out, take_while(&value, is_harmless_in_shell));
}

static bool is_triple_char(char c) {
  return is_letter(c) || is_digit(c) || c == '-';
}

static void put_target_flags(Buffer *out, const LitTest *test) {
  Text system = test->source->text, features = test->source->text;
  if (eat_through(&system, "amdgcn-"))
    put_flag(out, " -mtriple=amdgcn-", take_while(&system, is_triple_char));
  else
    put(out, " -mtriple=amdgcn");
  put_flag(out, " -mcpu=", test->cpu);
  if (eat_through(&features, " -mattr="))
    put_flag(out, " -mattr=", features);
  else if (test->wave_size == 64 && text_starts_with(test->cpu, "gfx1"))
    put(out, " -mattr=+wavefrontsize64");
}

static void put_run_lines(Buffer *out, const LitTest *test, const char *prefix) {
  put(out, "# RUN: llc");
  put_target_flags(out, test);
  put_format(out,
             " -run-pass=amdgpu-next-use-printer \\\n"
             "# RUN:   -amdgpu-next-use-analysis-config=%s \\\n"
             "# RUN:   -amdgpu-next-use-analysis-dump-distance-as-json=- \\\n"
             "# RUN:   -amdgpu-next-use-analysis-dump-distance-verbose \\\n"
             "# RUN:   -filetype=null %%s | FileCheck --check-prefix=%s %%s\n",
             model_name(test->model), prefix);
  // This stops lit from looking further, where a name or a string might pass for a command.
  put(out, "# END.\n");
}

// A word that the text does not hold. A numbered one comes from a hash, so that no text holds many of them.
static const char *unused_prefix(Arena *arena, Text text) {
  const char *prefix = text_find(text, "CHECK") ? "NEXTUSE" : "CHECK";
  uint32_t hash = 0;
  while (text_find(text, prefix)) {
    for (uint32_t i = 0; i < text.length; i++)
      hash = hash * 31 + (unsigned char)text.start[i];
    prefix = format_string(arena, "NEXTUSE%u", ++hash);
  }
  return prefix;
}

static void put_check(Buffer *out, const char *prefix, const char *kind, Text pattern) {
  bool looks_special = text_find(pattern, "{{") || text_find(pattern, "[[");
  put(out, "# ");
  put(out, prefix);
  put(out, kind);
  put(out, looks_special ? "{LITERAL}: " : ": ");
  put_text(out, pattern);
}

// What the test leaves open: the bookkeeping of LLVM's printer, and how it spells a use.
static bool is_left_open(Text line) {
  static const char *const keys[] = {
      "\"id\": ", "\"head-len\": ", "\"tail-len\": ", "\"use\": ", "\"use-mi\": "};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (text_starts_with(line, keys[i]))
      return true;
  return false;
}

// A line up to where LLVM's spelling rests on more than the text tells: the registers of a call's mask,
// memory operands, the numbers of metadata, and escapes.
static Text certain_part(Text line) {
  static const char *const doubts[] = {"<regmask", " :: ", "!", "\\"};
  for (size_t i = 0; i < COUNT_OF(doubts); i++) {
    const char *doubt = text_find(line, doubts[i]);
    if (doubt && doubt != line.start)
      line = text_between(line.start, doubt);
  }
  return line;
}

// LLVM's JSON can run to gigabytes, so it is turned into checks a row at a time.
typedef struct {
  Buffer *out;
  const char *prefix;
  Buffer json; // What has not been checked yet.
  bool is_checked, follows, in_distances;
} Checker;

// The order of the distances is no part of the answer.
static void check_distance(Checker *checker, Text line) {
  line.length -= last_char(line) == ',';
  put_check(checker->out, checker->prefix, "-DAG", line);
  put(checker->out, "{{,?$}}\n");
  checker->follows = false;
}

// All is checked but the paths, counts and timings that end the JSON.
static void check_line(Checker *checker, Text line) {
  checker->in_distances &= !text_starts_with(line, "}");
  if (checker->in_distances) {
    check_distance(checker, line);
    return;
  }
  checker->is_checked |= text_is(line, "\"furthest-distances\": {");
  checker->is_checked &= !text_starts_with(line, "\"paths\": ");
  if (!checker->is_checked || line.length == 0 || is_left_open(line)) {
    checker->follows = false;
    return;
  }
  put_check(checker->out, checker->prefix, checker->follows ? "-NEXT" : "", certain_part(line));
  // Unanchored, 1 would also match 12.
  put(checker->out, is_digit(last_char(line)) ? "{{$}}\n" : "\n");
  checker->follows = true;
  checker->in_distances = text_is(line, "\"distances\": {");
}

static void check_whole_lines(void *context) {
  Checker *checker = context;
  Text json = buffer_text(&checker->json);
  while (text_has(json, '\n'))
    check_line(checker, trim(take_line(&json)));
  memmove(checker->json.bytes, json.start, json.length);
  checker->json.length = json.length;
}

const char *put_lit_head(Buffer *out, Arena *arena, const LitTest *test) {
  Buffer mir = {.arena = arena};
  put_lit_source(&mir, test->source, test->functions);
  const char *prefix = unused_prefix(arena, buffer_text(&mir));
  put_run_lines(out, test, prefix);
  for (Text rest = buffer_text(&mir); rest.length;) {
    const char *start = rest.start;
    take_line(&rest);
    put_text(out, text_between(start, rest.start));
  }
  return prefix;
}

void put_lit_checks(Buffer *out, Arena *arena, const Flow *flow, ModelKind model, const char *prefix) {
  Checker checker = {out, prefix, {.arena = arena}};
  LlvmJsonOptions options = {llvm_preset(model), .verbose = true, .after_row = check_whole_lines,
                             .context = &checker};
  put_llvm_json(&checker.json, flow, options, &(Diagnostics){.arena = arena});
  check_whole_lines(&checker);
}
