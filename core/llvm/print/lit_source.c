#include "llvm/print/lit_source.h"

#include "support/scan.h"

static bool is_prefix_char(char c) {
  return is_word_char(c) || c == '-';
}

Text take_line(Text *text) {
  Text line = take_until(text, '\n');
  eat_char(text, '\n');
  while (last_char(line) == '\r')
    line.length--;
  return line;
}

static void diagnose_unreadable(Diagnostics *diagnostics, uint32_t line) {
  diagnose(diagnostics, NU_ERROR, (Position){line, line > 0},
           "LLVM would not read this as it stands; a lit test needs a whole .mir file, as "
           "'llc -stop-after=finalize-isel' writes it, and not a dump or a quotation of one");
}

// Gives the word of a comment such as "; CHECK-NEXT: ...", or nothing.
static Text directive_of(Text line) {
  skip_blanks(&line);
  if (!eat_char(&line, '#') && !eat_char(&line, ';'))
    return (Text){0};
  skip_blanks(&line);
  Text word = take_while(&line, is_prefix_char);
  return eat_char(&line, ':') || eat(&line, "{LITERAL}:") || text_is(line, ".") ? word : (Text){0};
}

// Takes note of the names in "--check-prefixes=A,B" and "-check-prefix A".
static void learn_prefixes(LitSource *source, Text line) {
  while (eat_through(&line, "-check-prefix")) {
    eat(&line, "es");
    do {
      take(&line, MIN(line.length, 1));
      name_map_set(&source->directives, take_while(&line, is_prefix_char), 0);
    } while (first_char(line) == ',');
  }
}

static bool is_old_directive(const LitSource *source, Text line) {
  enum { LONGEST_PREFIX = 100 };
  Text word = directive_of(line);
  for (uint32_t end = 1; end <= MIN(word.length, LONGEST_PREFIX); end++)
    if ((end == word.length || word.start[end] == '-') &&
        name_map_get(&source->directives, (Text){word.start, end}) != NO_ID)
      return true;
  return false;
}

typedef enum { OUTSIDE, IN_IR, BEFORE_KEYS, IN_KEYS } Region;

// Takes a line that is neither blank nor a comment. False when YAML or MIR has no place for it here.
static bool take_content(Arena *arena, LitSource *source, Region *region, Text line) {
  Text rest = line, key = take_while(&rest, is_word_char);
  bool is_key = is_lower(first_char(key)) && first_char(rest) == ':';
  bool is_first = !source->has_ir && source->functions.count == 0;
  if (text_starts_with(line, "--- |")) {
    *region = IN_IR;
    source->has_ir = true;
    return is_first;
  }
  if (text_starts_with(line, "---") || text_starts_with(line, "...")) {
    *region = *line.start == '-' ? BEFORE_KEYS : OUTSIDE;
    take(&line, 3);
    skip_blanks(&line);
    return line.length == 0 || *line.start == '#';
  }
  if (*region == IN_IR) {
    source->ir_definition_count += text_starts_with(trim(line), "define ");
    return *line.start == ' ';
  }
  if (!is_key)
    return *region == IN_KEYS && (*line.start == ' ' || text_starts_with(line, "- "));
  if (*region == OUTSIDE && !is_first)
    return false;
  if (*region != IN_KEYS)
    PUSH(arena, source->functions, (LitDocument){0});
  *region = IN_KEYS;
  LAST(source->functions).tracks_liveness |= text_is(key, "tracksRegLiveness") && text_find(line, "true");
  return true;
}

LitSource *lit_source_new(Arena *arena, Text text, uint32_t function_count, Diagnostics *diagnostics) {
  LitSource *source = NEW(arena, LitSource);
  *source = (LitSource){.text = text, .directives = name_map(arena)};
  static const char *const directives[] = {"RUN", "CHECK", "END", "XFAIL", "REQUIRES", "UNSUPPORTED"};
  for (size_t i = 0; i < COUNT_OF(directives); i++)
    name_map_set(&source->directives, text_of(directives[i]), 0);

  Region region = OUTSIDE;
  uint32_t boundary = 0; // Where the latest document started.
  while (text.length) {
    Text line = take_line(&text), content = trim(line);
    if (text_is(directive_of(line), "RUN"))
      learn_prefixes(source, line);
    if (text_starts_with(line, "---"))
      boundary = source->lines.count;
    PUSH(arena, source->lines, line);
    uint32_t count_before = source->functions.count;
    if (content.length && *content.start != '#' && !take_content(arena, source, &region, line)) {
      diagnose_unreadable(diagnostics, source->lines.count);
      return NULL;
    }
    if (source->functions.count > count_before)
      LAST(source->functions).first_line = boundary;
  }
  if (source->functions.count == function_count)
    return source;
  diagnose_unreadable(diagnostics, 0);
  return NULL;
}

// Whether the reader found the instruction as it is on its line, with nothing to take off or mend.
static bool stands_clean(const LitSource *source, const Instruction *instruction) {
  if (instruction->position.line - 1 >= source->lines.count)
    return false;
  Text line = trim(source->lines.items[instruction->position.line - 1]);
  line.length = MIN(line.length, instruction->text.length);
  return instruction->bundled || text_equal(line, instruction->text);
}

void lit_check_function(const LitSource *source, Id index, const Function *function,
                        Diagnostics *diagnostics) {
  for (Id id = 0; id < function->instructions.count; id++)
    if (!stands_clean(source, &function->instructions.items[id])) {
      diagnose_unreadable(diagnostics, function->instructions.items[id].position.line);
      return;
    }
  if (!source->functions.items[index].tracks_liveness)
    diagnose(diagnostics, NU_ERROR, function->position,
             "LLVM's next-use analysis needs 'tracksRegLiveness: true' in '%.*s'", TEXT_ARGS(function->name));
}

static void put_lines(Buffer *out, const LitSource *source, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    Text line = source->lines.items[i];
    // LLVM 22 writes this key, and LLVM 23 refuses it.
    if (is_old_directive(source, line) || text_starts_with(line, "  noSignedZerosFPMath:"))
      continue;
    put_text(out, line);
    put_char(out, '\n');
  }
}

void put_lit_source(Buffer *out, const LitSource *source, Ids chosen) {
  const LitDocument *documents = source->functions.items;
  put_lines(out, source, 0, documents[0].first_line);
  for (uint32_t i = 0; i < chosen.count; i++) {
    Id index = chosen.items[i];
    put_lines(out, source, documents[index].first_line,
              index + 1 < source->functions.count ? documents[index + 1].first_line : source->lines.count);
  }
}
