#include "llvm/print/lit.h"

#include "support/scan.h"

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
  put_format(out, "# %s%s%s: ", prefix, kind, looks_special ? "{LITERAL}" : "");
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

// Checks the JSON line by line, apart from the paths, counts and timings that end each function's.
static void put_checks(Buffer *out, Text json, const char *prefix) {
  bool is_checked = false, follows = false, in_distances = false;
  while (json.length) {
    Text line = trim(take_line(&json));
    is_checked =
        text_is(line, "\"furthest-distances\": {") || (is_checked && !text_starts_with(line, "\"paths\": "));
    in_distances &= !text_starts_with(line, "}");
    if (!is_checked || line.length == 0 || is_left_open(line)) {
      follows = false;
      continue;
    }
    bool is_number = is_digit(last_char(line));
    if (in_distances) {
      // The order of the distances is no part of the answer.
      line.length -= last_char(line) == ',';
      put_check(out, prefix, "-DAG", line);
    } else {
      put_check(out, prefix, follows ? "-NEXT" : "", certain_part(line));
    }
    // Unanchored, 1 would also match 12.
    put(out, in_distances ? "{{,?$}}\n" : is_number ? "{{$}}\n" : "\n");
    follows = !in_distances;
    in_distances |= text_is(line, "\"distances\": {");
  }
}

void put_lit_test(Buffer *out, Arena *arena, const LitTest *test) {
  Buffer mir = {.arena = arena};
  put_lit_source(&mir, test->source, test->functions);
  const char *prefix = unused_prefix(arena, buffer_text(&mir));
  put_run_lines(out, test, prefix);
  put_text(out, buffer_text(&mir));
  put_checks(out, test->json, prefix);
}
