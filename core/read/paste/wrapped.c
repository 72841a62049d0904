#include "read/paste/wrapped.h"

#include "read/mir/statement.h"

// Nothing wraps a line that is shorter, so a short line that is incomplete is a syntax error.
enum { SHORTEST_WRAPPED = 40, MOST_PIECES = 64 };

static Text without_return(Text line) {
  line.length -= last_char(line) == '\r';
  return line;
}

// A terminal wraps in the middle of a word, and only lines that fill its width.
static bool fills_width(Unwrapper *unwrapper, Text line) {
  Line other;
  if (unwrapper->widest == 0)
    for (Lines lines = unwrapper->body->code; next_line(&lines, &other);)
      unwrapper->widest = MAX(unwrapper->widest, without_return(other.text).length);
  return without_return(line).length == unwrapper->widest;
}

static bool continues(Unwrapper *unwrapper, Text previous, uint32_t indent, Text line) {
  const Margin *margin = &unwrapper->body->margin;
  Content content = line_content(margin, line);
  Text piece = trim(without_sample(margin, line));
  char last = last_char(trim_end(previous));
  if (previous.length < SHORTEST_WRAPPED || piece.length == 0 || content.indexed ||
      (last != ',' && content.indent >= MAX(indent, 2)) || read_statement(piece).kind != STATEMENT_OTHER)
    return false;
  // A piece may start with what passes for a margin: "-def $scc", or the "9; a.cl:3" that ends "%19".
  StatementKind kind = read_statement(content.text).kind;
  if (kind > STATEMENT_COMMENT && kind != STATEMENT_OTHER)
    return false;
  return last == '=' || !parse_instruction(unwrapper->syntax, content.text, false) ||
         !is_plausible_instruction(unwrapper->syntax);
}

static bool is_list(Text text) {
  StatementKind kind = read_statement(text).kind;
  return kind == STATEMENT_SUCCESSORS || kind == STATEMENT_PREDECESSORS || kind == STATEMENT_LIVE_INS;
}

static bool is_whole(Unwrapper *unwrapper, Text text, bool list) {
  if (!list)
    return parse_instruction(unwrapper->syntax, text, false);
  Text items = read_statement(text).rest;
  for (; items.length; skip_blanks(&items)) {
    char sign = *items.start, last = last_char(take_while(&items, is_not_blank));
    if ((sign != '%' && sign != '$') || (items.length && last != ',' && last != ';'))
      return false;
  }
  return true;
}

static Text join(Unwrapper *unwrapper, const Text *pieces, uint32_t count, bool at_blanks) {
  Buffer joined = {.arena = unwrapper->arena};
  for (uint32_t i = 0; i < count; i++) {
    put(&joined, i && at_blanks ? " " : "");
    put_text(&joined, at_blanks ? trim(pieces[i]) : without_return(pieces[i]));
  }
  return trim_end(buffer_text(&joined));
}

Text unwrap(Unwrapper *unwrapper, Text line, Content content, Lines *lines) {
  const Margin *margin = &unwrapper->body->margin;
  bool next_is_indented =
      !margin->sample.length && text_starts_with(text_between(lines->next, lines->end), "  ");
  if (line.length < SHORTEST_WRAPPED || (next_is_indented && last_char(content.text) != ',') ||
      !content.text.length)
    return (Text){0};
  bool list = is_list(content.text);
  if (!list && read_statement(content.text).kind != STATEMENT_OTHER)
    return (Text){0};

  Text pieces[MOST_PIECES] = {text_between(content.text.start, text_end(line))};
  uint32_t count = 1;
  Lines after = *lines, ahead = after;
  bool full = true;
  for (Line next; count < MOST_PIECES && next_line(&ahead, &next) &&
                  continues(unwrapper, line, content.indent, next.text);
       after = ahead) {
    full &= fills_width(unwrapper, line);
    line = next.text;
    pieces[count++] = without_sample(margin, line);
  }
  if (count == 1)
    return (Text){0};

  // A mailer's lines may fill the width by chance, so they are tried at blanks too.
  for (int at_blanks = !full; at_blanks <= 1; at_blanks++) {
    Text joined = join(unwrapper, pieces, count, at_blanks);
    if (is_whole(unwrapper, joined, list)) {
      *lines = after;
      return joined;
    }
  }
  return (Text){0};
}
