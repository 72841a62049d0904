#include "write/lit_source.h"

static Text text_from(Text text, uint32_t offset) {
  return (Text){text.start + offset, text.length - offset};
}

uint32_t offset_after(Text text, const char *wanted) {
  for (uint32_t at = 0; at < text.length; at++)
    if (text.start[at] == *wanted && text_starts_with(text_from(text, at), wanted))
      return at + (uint32_t)strlen(wanted);
  return 0;
}

Text word_at(Text text, uint32_t offset, const char *others) {
  uint32_t end = offset;
  for (; end < text.length && text.start[end]; end++) {
    int character = (unsigned char)text.start[end], letter = character | 0x20;
    if (!(letter >= 'a' && letter <= 'z') && !(character >= '0' && character <= '9') &&
        !strchr(others, character))
      break;
  }
  return (Text){text.start + offset, end - offset};
}

Text without_indentation(Text line) {
  while (text_starts_with(line, " ") || text_starts_with(line, "\t"))
    line = text_from(line, 1);
  return line;
}

Text take_line(Text *text) {
  uint32_t end = offset_after(*text, "\n");
  Text line = {text->start, end ? end - 1 : text->length};
  *text = text_from(*text, end ? end : text->length);
  while (line.length && line.start[line.length - 1] == '\r')
    line.length--;
  return line;
}

static void diagnose_unreadable(Diagnostics *diagnostics, uint32_t line) {
  diagnose(diagnostics, NU_ERROR, (Place){line, line > 0},
           "LLVM would not read this as it stands; a lit test needs a whole .mir file, as "
           "'llc -stop-after=finalize-isel' writes it, and not a dump or a quotation of one");
}

// Gives the word of a comment such as "; CHECK-NEXT: ...", or nothing.
static Text directive_of(Text line) {
  line = without_indentation(line);
  if (!text_starts_with(line, "#") && !text_starts_with(line, ";"))
    return (Text){0};
  line = without_indentation(text_from(line, 1));
  Text word = word_at(line, 0, "_-"), rest = text_from(line, word.length);
  return text_starts_with(rest, ":") || text_starts_with(rest, "{LITERAL}:") || text_is(rest, ".")
             ? word
             : (Text){0};
}

// Takes note of the names in "--check-prefixes=A,B" and "-check-prefix A".
static void learn_prefixes(LitSource *source, Text line) {
  for (uint32_t at; (at = offset_after(line, "-check-prefix")) != 0;) {
    at += word_at(line, at, "").length;
    do {
      Text prefix = word_at(line, MIN(at + 1, line.length), "_-");
      name_map_set(&source->directives, prefix, 0);
      at = (uint32_t)(prefix.start - line.start) + prefix.length;
    } while (at < line.length && line.start[at] == ',');
    line = text_from(line, at);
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
  Text key = word_at(line, 0, "_");
  bool is_key = key.length && *key.start >= 'a' && text_starts_with(text_from(line, key.length), ":");
  bool is_first = !source->has_ir && source->functions.count == 0;
  if (text_starts_with(line, "--- |")) {
    *region = IN_IR;
    source->has_ir = true;
    return is_first;
  }
  if (text_starts_with(line, "---") || text_starts_with(line, "...")) {
    *region = *line.start == '-' ? BEFORE_KEYS : OUTSIDE;
    line = without_indentation(text_from(line, 3));
    return line.length == 0 || *line.start == '#';
  }
  if (*region == IN_IR) {
    source->ir_definition_count += text_starts_with(without_indentation(line), "define ");
    return *line.start == ' ';
  }
  if (!is_key)
    return *region == IN_KEYS && (*line.start == ' ' || text_starts_with(line, "- "));
  if (*region == OUTSIDE && !is_first)
    return false;
  if (*region != IN_KEYS)
    PUSH(arena, source->functions, (LitDocument){0});
  *region = IN_KEYS;
  LAST(source->functions).tracks_liveness |= text_is(key, "tracksRegLiveness") && offset_after(line, "true");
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
    Text line = take_line(&text), content = without_indentation(line);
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
  if (instruction->place.line - 1 >= source->lines.count)
    return false;
  Text line = without_indentation(source->lines.items[instruction->place.line - 1]);
  line.length = MIN(line.length, instruction->text.length);
  return instruction->bundled || text_equal(line, instruction->text);
}

void lit_check_function(const LitSource *source, Id index, const Function *function,
                        Diagnostics *diagnostics) {
  for (Id id = 0; id < function->instructions.count; id++)
    if (!stands_clean(source, &function->instructions.items[id])) {
      diagnose_unreadable(diagnostics, function->instructions.items[id].place.line);
      return;
    }
  if (!source->functions.items[index].tracks_liveness)
    diagnose(diagnostics, NU_ERROR, function->place,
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
