#include "read/mir/statement.h"

#include "read/paste/marks.h"

void skip_comments(Text *text) {
  for (Text rest = *text; eat(&rest, "/*") && eat_through(&rest, "*/"); *text = rest)
    skip_blanks(&rest);
}

static bool eat_keyword(Text *text, const char *keyword) {
  Text rest = *text;
  if (!eat(&rest, keyword) || (skip_gap(&rest), !eat_char(&rest, ':')))
    return false;
  *text = rest;
  return true;
}

// Reads " (attributes):" to its end.
static bool eat_label_end(Text *text, Statement *label) {
  skip_gap(text);
  if (!eat_char(text, '('))
    return eat_char(text, ':');
  for (const char *start = text->start; eat_through(text, ")");) {
    label->attributes = trim(text_between(start, text->start - 1));
    skip_gap(text);
    if (eat_char(text, ':'))
      return true;
  }
  return false;
}

// LLVM prints any name bare, as in "bb.0.a b:c:", so such a name runs to the end of the line.
static bool read_odd_name(Text text, Statement *label) {
  if (last_char(text) != ':' || text_find(text, ": "))
    return false;
  const char *attributes = text_ends_with(text, "):") ? text_find(text, " (") : NULL;
  label->name = text_between(text.start, attributes ? attributes : text_end(text) - 1);
  label->rest = (Text){0};
  return true;
}

static bool read_label(Text text, Statement *label) {
  if (!take_number(&text, &label->number))
    return false;
  Text from_name = text;
  if (first_char(text) == '.')
    label->name = take_while(&text, is_dotted_name_char);
  bool ended = eat_label_end(&text, label);
  label->rest = trim(text);
  if (label->name.length && (!ended || (text.length && !is_blank(*text.start))))
    return read_odd_name(from_name, label) || ended;
  return ended;
}

// "BB#3: derived from LLVM BB %exit", and LLVM 6's "%bb.3: derived from ...".
static bool read_old_label(Text text, Statement *label) {
  label->from_dump = true;
  if (!take_number(&text, &label->number) || !eat_char(&text, ':'))
    return false;
  text = trim(text);
  if (eat(&text, "derived from LLVM BB %")) {
    label->name = take_while(&text, is_dotted_name_char);
    return true;
  }
  return text.length == 0 || is_listed(text, "Align* EH* ADDRESS*");
}

Statement read_statement(Text text) {
  Text code = text;
  if (skip_gap(&code) && !code.length)
    return (Statement){.kind = STATEMENT_COMMENT};
  text = code;
  Statement statement = {.kind = STATEMENT_OTHER, .rest = text};
  Text *rest = &statement.rest;
  switch (first_char(text)) {
  case '\0':
    return text.length ? statement : (Statement){.kind = STATEMENT_BLANK};
  case ';':
  case '#':
    statement.from_dump = eat(rest, "; predecessors:");
    statement.kind = statement.from_dump ? STATEMENT_PREDECESSORS : STATEMENT_COMMENT;
    break;
  case '/':
    if (eat(rest, "//"))
      statement.kind = STATEMENT_COMMENT;
    break;
  case '\\':
    if (eat(rest, "\\ No newline"))
      statement.kind = STATEMENT_COMMENT;
    break;
  case 'b':
    if (eat(rest, "bb.") && read_label(*rest, &statement))
      statement.kind = STATEMENT_LABEL;
    break;
  case 'B':
  case '%':
    if ((char_at(text, 1) | ' ') == 'b' && (eat(rest, "BB#") || eat(rest, "%bb.")) &&
        read_old_label(*rest, &statement)) {
      statement.kind = STATEMENT_LABEL;
      *rest = (Text){0};
    }
    break;
  case 's':
  case 'S':
    statement.from_dump = eat(rest, "Successors according to CFG:");
    if (statement.from_dump || eat_keyword(rest, "successors"))
      statement.kind = STATEMENT_SUCCESSORS;
    break;
  case 'P':
    statement.from_dump = eat(rest, "Predecessors according to CFG:");
    if (statement.from_dump)
      statement.kind = STATEMENT_PREDECESSORS;
    break;
  case 'l':
  case 'L':
    if (eat_keyword(rest, "liveins") || eat(rest, "Live Ins:"))
      statement.kind = STATEMENT_LIVE_INS;
    break;
  case '}':
    take(rest, 1);
    statement.kind = STATEMENT_BUNDLE_END;
    break;
  default:
    if (is_omission(text))
      statement.kind = STATEMENT_ELISION;
  }
  skip_gap(rest);
  return statement;
}
