#include "read/paste/wrapping.h"

#include "read/paste/marks.h"

enum { TAB_STOP = 8 };

// A terminal and `fold` move a tab to the next multiple of eight; a script counts it as one.
typedef struct {
  uint32_t bytes, columns;
} Width;

// What the line after a full one shows, as weights that add up. A hint could also be prose or careless
// indentation, and a trace a slip of the pen.
typedef enum { EVIDENCE_NONE = 0, EVIDENCE_TRACE = 1, EVIDENCE_HINT = 2, EVIDENCE_PROOF = 4 } Evidence;

typedef struct {
  Arena *scratch;
  const Margin *margin;
  const LineSyntax *syntax;
  Width widest;
  bool suspect;
} Judge;

static Width width_of(Text line) {
  line.length -= last_char(line) == '\r';
  Width width = {line.length, 0};
  while (width.columns += take_until(&line, '\t').length, eat_char(&line, '\t'))
    width.columns += TAB_STOP - width.columns % TAB_STOP;
  return width;
}

// A mailer leaves a word that is too long for its width on a line of its own.
static bool is_one_word(Text line) {
  line = trim(line);
  return take_while(&line, is_not_blank), !line.length;
}

static Width widest_of(Lines lines, const Margin *margin) {
  Width widest = {0};
  for (Line line; next_line(&lines, &line);) {
    Width width = width_of(line.text);
    if ((width.bytes > widest.bytes || width.columns > widest.columns) &&
        !is_one_word(line_content(margin, line.text).text))
      widest = (Width){MAX(widest.bytes, width.bytes), MAX(widest.columns, width.columns)};
  }
  return widest;
}

// Whether the first word of `next` would not have fitted on the line. `fmt` evens out its lines, so
// there is some slack where wrapping is suspected.
static bool is_full(const Judge *judge, Text line, Text next) {
  Width widest = judge->widest;
  uint32_t wanted = take_while(&next, is_not_blank).length + 1 + (judge->suspect ? widest.bytes / 8 : 0);
  Width width = width_of(line);
  return width.bytes + wanted > widest.bytes || width.columns + wanted > widest.columns;
}

// Code has a digit or one of these signs in nearly every word, and a sentence in few.
static bool reads_as_prose(Text text) {
  uint32_t words = 0, plain = 0;
  bool names_register = text_has(text, '%') || text_has(text, '$');
  for (; text.length; skip_blanks(&text), words++) {
    Text word = take_while(&text, is_not_blank);
    bool is_plain = true;
    for (uint32_t i = 0; i < word.length; i++)
      is_plain &= !is_digit(word.start[i]) && !strchr("_%$()[]@!", word.start[i]);
    plain += is_plain;
  }
  return plain == words || (plain > 2 && !names_register);
}

static int open_brackets(Text text) {
  int count = 0;
  for (uint32_t i = 0; i < text.length; i++)
    count += (text.start[i] == '(') - (text.start[i] == ')');
  return count;
}

static LineShape shape_of(const Judge *judge, Text text) {
  arena_clear(judge->scratch);
  return is_fence(text) || is_omission(text) ? SHAPE_HEADING : judge->syntax->shape(judge->scratch, text);
}

// `piece` is all of the next line but its prefix. Of that, a leading number or sign passes for a margin.
static Evidence judge_break(const Judge *judge, Text line, Text next_line, Text piece) {
  Content before = line_content(judge->margin, line), next = line_content(judge->margin, next_line);
  bool is_indented = next.indent >= 2;
  if (!before.text.length || before.removed || (is_indented && !judge->suspect))
    return EVIDENCE_NONE;
  if (next.text.start == piece.start && judge->syntax->goes_on(before.text, next.text))
    return EVIDENCE_NONE;
  LineShape shape = next.text.length ? shape_of(judge, next.text) : SHAPE_OTHER;
  if (shape == SHAPE_HEADING || (shape == SHAPE_CODE && (is_indented || before.indent < 2)))
    return EVIDENCE_NONE;
  if (is_indented)
    return open_brackets(before.text) > 0 && open_brackets(piece) < 0 ? EVIDENCE_PROOF : EVIDENCE_TRACE;
  // The end of an opcode, with the operands after it, looks like an instruction too.
  bool ends_in_opcode = text_find(before.text, " = ") && !text_has(before.text, ',');
  if (shape == SHAPE_CODE)
    return ends_in_opcode && !text_find(piece, " = ") ? EVIDENCE_PROOF : EVIDENCE_HINT;
  if (reads_as_prose(piece))
    return EVIDENCE_HINT;
  // A numbered listing has its blank lines too.
  if (!next.text.length && is_digit(first_char(trim(without_sample(judge->margin, line)))))
    return EVIDENCE_NONE;
  return shape_of(judge, before.text) == SHAPE_OTHER ? EVIDENCE_HINT : EVIDENCE_PROOF;
}

Position find_wrapped_line(Arena *arena, Lines lines, const Margin *margin, const LineSyntax *syntax,
                           bool suspect) {
  // The rest of the last line is no code, and so was not taken for a part of it.
  Lines after = {lines.source, lines.end, text_end(lines.source->text), lines.end};
  Line line, next;
  if (lines.next >= lines.end)
    return (Position){0};
  if (lines.end[-1] != '\n')
    next_line(&after, &next);
  next_line(&after, &next);
  Judge judge = {arena_new(arena), margin, syntax, widest_of(lines, margin), suspect};
  lines.end = after.next;

  Position first = {0};
  uint32_t weight = suspect ? EVIDENCE_HINT : EVIDENCE_NONE;
  for (next_line(&lines, &line); weight < EVIDENCE_PROOF && next_line(&lines, &next); line = next) {
    // Most lines are indented, and no piece of a line is.
    if (!suspect && (first_char(next.text) == '\t' || text_starts_with(next.text, "  ")))
      continue;
    Text piece = trim(has_sample(margin, next.text) ? without_sample(margin, next.text) : next.text);
    if (!piece.length || is_listed(piece, "> + -") || !is_full(&judge, line.text, piece))
      continue;
    Evidence evidence = judge_break(&judge, line.text, next.text, piece);
    if (evidence && !first.line)
      first = position_in_line(lines.source, &line, line.text.start);
    weight += evidence;
  }
  arena_free(judge.scratch);
  return weight >= EVIDENCE_PROOF ? first : (Position){0};
}
