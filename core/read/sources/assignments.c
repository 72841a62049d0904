#include "read/sources/assignments.h"

#include "support/scan.h"

typedef struct {
  bool is_python;
  Text rest;
  uint32_t line, line_count;
  Text *names;
  bool has_several; // This line assigns to more than one.

  uint32_t depth;    // Of round and square brackets.
  Text candidate;    // The variable that the last operand starts with: "a" of `a.b[c]`.
  bool after_member; // The next word follows "." or "->".
  bool is_unclear;   // Python's statement has a type before its "=", or unpacks into more than plain names.
  Text unpacked;     // The first of several variables that it unpacks into.
  Text target;       // Of this statement.
} Scanner;

static void name_line(Scanner *scanner) {
  if (scanner->line >= scanner->line_count || !scanner->target.length)
    return;
  Text *name = &scanner->names[scanner->line];
  scanner->has_several |= name->length && !text_equal(*name, scanner->target);
  *name = scanner->has_several ? (Text){0} : scanner->target;
}

static void end_statement(Scanner *scanner) {
  scanner->target = scanner->candidate = scanner->unpacked = (Text){0};
  scanner->is_unclear = scanner->after_member = false;
}

static void next_line(Scanner *scanner) {
  scanner->line++;
  scanner->has_several = false;
  name_line(scanner);
}

static void skip_through(Scanner *scanner, const char *end, bool has_escapes) {
  while (scanner->rest.length && !eat(&scanner->rest, end)) {
    if (has_escapes)
      eat_char(&scanner->rest, '\\');
    if (eat_char(&scanner->rest, '\n'))
      next_line(scanner);
    else
      take(&scanner->rest, scanner->rest.length != 0);
  }
}

static bool skip_comment_or_string(Scanner *scanner) {
  Text *rest = &scanner->rest;
  if (eat_char(rest, '#') || (!scanner->is_python && eat(rest, "//")))
    take_until(rest, '\n');
  else if (!scanner->is_python && eat(rest, "/*"))
    skip_through(scanner, "*/", false);
  else if (eat(rest, "\"\"\""))
    skip_through(scanner, "\"\"\"", true);
  else if (eat(rest, "'''"))
    skip_through(scanner, "'''", true);
  else if (eat_char(rest, '"'))
    skip_through(scanner, "\"", true);
  // Elsewhere one may stand alone, as in 1'000.
  else if ((scanner->is_python || char_at(*rest, 2) == '\'' || char_at(*rest, 1) == '\\') &&
           eat_char(rest, '\''))
    skip_through(scanner, "'", true);
  else
    return false;
  return true;
}

// "mean, m2" stands for both, since nothing tells which of them a value is.
static Text assigned_name(const Scanner *scanner) {
  if (scanner->is_unclear || !scanner->unpacked.length || !scanner->candidate.length)
    return scanner->is_unclear ? (Text){0} : scanner->candidate;
  Text all = text_between(scanner->unpacked.start, text_end(scanner->candidate));
  for (uint32_t i = 0; i < all.length; i++)
    if (!is_word_char(all.start[i]) && all.start[i] != ',' && all.start[i] != ' ')
      return (Text){0};
  return all;
}

static void scan_outside_brackets(Scanner *scanner) {
  Text *rest = &scanner->rest;
  if (is_word_char(first_char(*rest))) {
    Text word = take_while(rest, is_word_char);
    if (!scanner->after_member)
      scanner->candidate = is_digit(first_char(word)) ? (Text){0} : word;
    scanner->after_member = false;
  } else if (eat_char(rest, '.') || eat(rest, "->")) {
    scanner->after_member = true;
  } else if (eat(rest, "++;") || eat(rest, "--;")) {
    scanner->target = scanner->candidate;
    name_line(scanner);
    end_statement(scanner);
  } else if (eat(rest, "<<=") || eat(rest, ">>=") || (char_at(*rest, 1) != '=' && eat_char(rest, '='))) {
    scanner->target = assigned_name(scanner);
    name_line(scanner);
  } else if (!eat(rest, "==") && !eat(rest, "!=") && !eat(rest, "<=") && !eat(rest, ">=")) {
    char mark = *take(rest, 1).start;
    if (scanner->is_python && mark == ',' && !scanner->unpacked.length)
      scanner->unpacked = scanner->candidate;
    scanner->is_unclear |= scanner->is_python && (mark == ':' || (mark == ',' && !scanner->unpacked.length));
    if (mark == ';' || mark == '{' || mark == '}')
      end_statement(scanner);
  }
}

static void scan_token(Scanner *scanner) {
  Text *rest = &scanner->rest;
  if (eat(rest, "\\\n") || eat(rest, "\\\r\n")) {
    next_line(scanner);
  } else if (eat_char(rest, '\n')) {
    if (scanner->is_python && !scanner->depth)
      end_statement(scanner);
    next_line(scanner);
  } else if (eat_char(rest, '(')) {
    // What a call gives, as in `at(i) = …`, is no variable.
    if (!scanner->depth++)
      scanner->candidate = (Text){0};
  } else if (eat_char(rest, '[')) {
    scanner->depth++;
  } else if (eat_char(rest, ')') || eat_char(rest, ']')) {
    scanner->depth -= scanner->depth != 0;
  } else if (scanner->depth) {
    take(rest, 1);
  } else {
    scan_outside_brackets(scanner);
  }
}

const Text *find_assigned_names(Arena *arena, Text path, Text code, uint32_t line_count) {
  Text ending = path;
  while (eat_through(&ending, "."))
    continue;
  Scanner scanner = {.is_python = text_is(ending, "py"),
                     .rest = code,
                     .line_count = line_count,
                     .names = NEW_ARRAY(arena, Text, line_count)};
  if (scanner.is_python || is_listed(ending, "hip cl cu cuh c h cpp hpp cxx hxx cc hh inc inl"))
    while (scanner.rest.length)
      if (!skip_comment_or_string(&scanner))
        scan_token(&scanner);
  return scanner.names;
}
