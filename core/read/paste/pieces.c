#include "read/paste/pieces.h"

#include "read/paste/marks.h"

enum {
  TAB_STOP = 8,
  // Below this width few lines can be told for code, so all are measured.
  NARROW = 40,
  // Each piece has the line so far looked at again, which this keeps linear.
  LONGEST_JOINED = 1 << 14,
  MOST_PIECES = 512,
};

static Text without_return(Text line) {
  line.length -= last_char(line) == '\r';
  return line;
}

static uint32_t columns(Text line, Measure measure) {
  if (measure == WITHOUT_TAB_STOPS)
    return line.length;
  uint32_t column = 0;
  while (column += take_until(&line, '\t').length, eat_char(&line, '\t'))
    column += TAB_STOP - column % TAB_STOP;
  return column;
}

static LineShape shape_of(Gatherer *gatherer, Text text) {
  if (!text.length)
    return SHAPE_OTHER;
  if (is_omission(text) && !text_has(text, '>') && !text_has(text, ','))
    return SHAPE_HEADING;
  arena_clear(gatherer->scratch);
  return is_fence(text) ? SHAPE_HEADING : gatherer->shape(gatherer->scratch, text);
}

static LineShape shape_of_line(Gatherer *gatherer, Text line) {
  return shape_of(gatherer, line_content(gatherer->margin, line).text);
}

// The blank that follows a prefix such as "> " is part of it.
static Text after_prefix(const Margin *margin, Text line) {
  Text rest = line, sample = margin->sample;
  if (has_sample(margin, line))
    rest = without_sample(margin, line);
  else // A reply quotes the pieces too.
    while (eat_char(&sample, '>') && (skip_blanks(&sample), eat(&rest, " >") || eat_char(&rest, '>')))
      ;
  if (rest.length != line.length)
    eat_char(&rest, ' ');
  return rest;
}

// A piece starts with one blank at most. A diff's sign may stand before the indentation.
static bool is_indented(const Margin *margin, Text line) {
  Text text = after_prefix(margin, line);
  if (is_digit(first_char(text)))
    return is_slot_index(take_while(&text, is_word_char)) && is_blank(first_char(text));
  take(&text, first_char(text) == '+' || first_char(text) == '-');
  return text_starts_with(text, "  ") || text_starts_with(text, "\t") || text_starts_with(text, " \t");
}

// A mailer leaves a word that is too long for its width on a line of its own.
static bool is_one_word(const Margin *margin, Text line) {
  line = trim(after_prefix(margin, line));
  return take_while(&line, is_not_blank), !line.length;
}

static void widen(uint32_t *widths, Text line) {
  for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
    widths[measure] = MAX(widths[measure], columns(line, measure));
}

void measure_wrapping(Gatherer *gatherer, const Lines *runs, uint32_t count) {
  Wrapping *wrapping = &gatherer->wrapping;
  uint32_t widest[MEASURE_COUNT] = {0}, filled[MEASURE_COUNT] = {0};
  Line line;
  for (uint32_t i = 0; i < count; i++)
    for (Lines lines = runs[i]; next_line(&lines, &line);) {
      Text text = without_return(line.text);
      bool is_wider = text.length > wrapping->widths[WITHOUT_TAB_STOPS] ||
                      columns(text, WITH_TAB_STOPS) > wrapping->widths[WITH_TAB_STOPS];
      bool may_indent = !wrapping->indented && is_indented(gatherer->margin, text);
      if ((!is_wider && !may_indent) || is_one_word(gatherer->margin, text))
        continue;
      widen(widest, text);
      if (shape_of_line(gatherer, text) >= SHAPE_WHOLE) {
        widen(wrapping->widths, text);
        wrapping->indented |= may_indent;
      }
    }
  if (widest[WITHOUT_TAB_STOPS] < NARROW)
    memcpy(wrapping->widths, widest, sizeof(widest));
  wrapping->narrow = widest[WITHOUT_TAB_STOPS] < LEAST_MENDED_WIDTH + gatherer->margin->sample.length;
  for (uint32_t i = 0; i < count && wrapping->widths[0] != wrapping->widths[1]; i++)
    for (Lines lines = runs[i]; next_line(&lines, &line);)
      for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        filled[measure] += columns(without_return(line.text), measure) == wrapping->widths[measure];
  wrapping->measure = filled[WITHOUT_TAB_STOPS] > filled[WITH_TAB_STOPS] ? WITHOUT_TAB_STOPS : WITH_TAB_STOPS;
}

// Whether it has two plain words in a row, as code seldom does.
static bool is_wordy(Text text) {
  uint32_t run = 0;
  for (; text.length && run < 2; skip_blanks(&text)) {
    Text word = take_while(&text, is_not_blank);
    run = take_while(&word, is_letter).length && !word.length ? run + 1 : 0;
  }
  return run == 2;
}

static bool has_digit(Text text) {
  while (text.length && !is_digit(*text.start))
    take(&text, 1);
  return text.length;
}

bool is_shredded(Gatherer *gatherer, Lines lines) {
  enum { SHORTER_THAN_CODE = 10, MANY_LINES = 20 };
  uint32_t count = 0, shreds = 0, long_lines = 0, widest = 0;
  for (Line line; next_line(&lines, &line);) {
    Text text = trim(after_prefix(gatherer->margin, line.text)), digits = text;
    count += text.length != 0;
    widest = MAX(widest, text.length);
    take_while(&digits, is_digit); // A web page may list its line numbers apart.
    if (line.text.length >= LEAST_MENDED_WIDTH + gatherer->margin->sample.length)
      long_lines += !is_one_word(gatherer->margin, line.text);
    else
      shreds += !is_indented(gatherer->margin, line.text) && digits.length &&
                (has_digit(text) || text_has(text, '_') || text_has(text, ',')) && !is_wordy(text) &&
                !is_comment(text) && shape_of_line(gatherer, line.text) == SHAPE_OTHER;
  }
  if (widest < SHORTER_THAN_CODE && count >= MANY_LINES)
    return true;
  // Some wrappers break at no tab, and leave a few lines long.
  return shreds >= 2 && 4 * shreds >= count && 20 * long_lines <= count;
}

static bool fills_width(const Wrapping *wrapping, Text line) {
  return columns(line, wrapping->measure) == wrapping->widths[wrapping->measure];
}

// Whether the first word of `next` would not have fitted on the line. `fold -s` counts its blank too.
static bool lacks_room(const Wrapping *wrapping, Text line, Text next) {
  skip_blanks(&next);
  uint32_t wanted = take_while(&next, is_not_blank).length + 1;
  return line.length + wanted > wrapping->widths[WITHOUT_TAB_STOPS] ||
         columns(line, WITH_TAB_STOPS) + wanted > wrapping->widths[WITH_TAB_STOPS];
}

static Text joined_text(const Gatherer *gatherer) {
  return buffer_text(&gatherer->joined);
}

static uint32_t count_of(Text text, char wanted) {
  uint32_t count = 0;
  while (take_until(&text, wanted), eat_char(&text, wanted))
    count++;
  return count;
}

static bool has_open_bracket(Text text) {
  return count_of(text, '(') > count_of(text, ')') || count_of(text, '{') > count_of(text, '}') ||
         count_of(text, '[') > count_of(text, ']');
}

static bool has_comment(Text text) {
  return text_has(text, ';') || text_find(text, "//");
}

// Where a compiler always prints a blank: "%1,|%2", "COPY|%1", "COPY|killed %1".
static bool stands_between_words(Text before, Text after) {
  char last = last_char(before);
  if (count_of(before, '"') % 2)
    return false;
  if (last == ',' || last == '=' || text_ends_with(before, " ::") ||
      (is_word_char(last) && is_listed(after, "%* $* @* ::* =*")))
    return true;
  return (is_upper(last) || is_digit(last)) && take_while(&after, is_lower).length > 3;
}

// With `contrary`, the less likely choice is made wherever there is one.
static void append(Gatherer *gatherer, Piece *piece, bool contrary) {
  const Wrapping *wrapping = &gatherer->wrapping;
  Text before = piece[-1].line.text;
  bool needs_blank = !is_blank(last_char(before)) && !is_blank(first_char(piece->text));
  piece->unsure = needs_blank && (before.length == wrapping->widths[WITHOUT_TAB_STOPS] ||
                                  columns(before, WITH_TAB_STOPS) == wrapping->widths[WITH_TAB_STOPS]);
  if (piece->unsure && (wrapping->drops_blanks || !fills_width(wrapping, before)))
    needs_blank = !contrary;
  else if (piece->unsure)
    needs_blank =
        contrary != (!wrapping->cuts_words && stands_between_words(joined_text(gatherer), piece->text));
  if (needs_blank)
    put_char(&gatherer->joined, ' ');
  piece->offset = joined_text(gatherer).length;
  put_text(&gatherer->joined, piece->text);
}

static LineShape join_pieces(Gatherer *gatherer, bool contrary) {
  gatherer->joined.length = 0;
  put_text(&gatherer->joined, gatherer->pieces.items[0].text);
  for (uint32_t i = 1; i < gatherer->pieces.count; i++)
    append(gatherer, &gatherer->pieces.items[i], contrary);
  return shape_of_line(gatherer, joined_text(gatherer));
}

// Whether the line would be whole with this piece.
static bool completes(Gatherer *gatherer, Piece piece) {
  size_t length = gatherer->joined.length;
  PUSH(gatherer->arena, gatherer->pieces, piece);
  append(gatherer, &LAST(gatherer->pieces), false);
  bool whole = shape_of_line(gatherer, joined_text(gatherer)) == SHAPE_WHOLE;
  gatherer->pieces.count--;
  gatherer->joined.length = length;
  return whole;
}

static bool is_plain_char(char c) {
  return is_letter(c) || is_blank(c) || c == ',' || c == '.' || c == '\'' || c == '?' || c == ':';
}

// "Thanks" would run into the last operand and still parse, and so would a rule of dashes.
static bool reads_as_prose(const Wrapping *wrapping, Text text) {
  enum { LONGEST_WORD_ENDING = 4 };
  if (text.length > 2 && !is_word_char(*text.start) && count_of(text, *text.start) == text.length)
    return true;
  Text rest = text;
  bool is_plain = take_while(&rest, is_plain_char).length == text.length && is_letter(*text.start);
  bool is_sentence = is_upper(*text.start) && is_lower(char_at(text, 1));
  if (wrapping->proved)
    return is_sentence && !text_has(text, '$') && !text_has(text, '%') && !text_has(text, '_');
  return is_sentence || (is_plain && text.length > LONGEST_WORD_ENDING);
}

// What the line so far and the next line are, for the rules below.
typedef struct {
  Piece piece;
  Text so_far, next; // Without margins.
  LineShape shape_so_far, next_shape;
  bool filled; // The last piece has just the width.
} Meeting;

// An editor may indent the pieces, and a break may fall among several blanks.
static bool goes_on_indented(Gatherer *gatherer, const Meeting *meeting) {
  if (meeting->shape_so_far < SHAPE_WHOLE || meeting->next_shape == SHAPE_HEADING ||
      gatherer->wrapping.narrow)
    return false;
  // A clean file has indented lines of every kind, so they prove a break only where one is sure.
  bool is_sure = is_listed(meeting->next, "::* ,*") || text_ends_with(meeting->so_far, "::") ||
                 last_char(meeting->so_far) == ',' || last_char(meeting->so_far) == '=';
  if (!is_sure && (!gatherer->wrapping.proved || *meeting->next.start == '}'))
    return false;
  if (meeting->next_shape != SHAPE_OTHER)
    return last_char(meeting->so_far) == '=';
  if (is_comment(meeting->next))
    return meeting->filled;
  return meeting->shape_so_far == SHAPE_BROKEN ||
         (!reads_as_prose(&gatherer->wrapping, meeting->next) && completes(gatherer, meeting->piece));
}

// The end of an opcode, with the operands after it, looks like an instruction too.
static bool goes_on_in_code(Gatherer *gatherer, const Meeting *meeting) {
  bool indented = gatherer->wrapping.indented, next_is_whole = meeting->next_shape == SHAPE_WHOLE;
  if (meeting->shape_so_far < SHAPE_WHOLE)
    return indented && (is_comment(meeting->so_far) || (gatherer->wrapping.proved && !next_is_whole) ||
                        is_indented(gatherer->margin, gatherer->pieces.items[0].text));
  if (meeting->shape_so_far == SHAPE_BROKEN)
    return indented || !next_is_whole || completes(gatherer, meeting->piece);
  // Only an opcode that follows its defs stands far enough to the right to be torn.
  if (!indented && (text_find(meeting->next, " = ") || !text_find(meeting->so_far, " = ")))
    return false;
  // Someone may have added a line without its indentation, so this alone proves only a torn opcode.
  if (next_is_whole && !gatherer->wrapping.proved &&
      (has_comment(meeting->so_far) || !text_find(meeting->so_far, " = ")))
    return false;
  bool fits = !has_comment(meeting->so_far) && completes(gatherer, meeting->piece);
  if (indented)
    return fits || !next_is_whole || has_comment(meeting->so_far);
  gatherer->doubtful |= meeting->filled && (fits || !next_is_whole);
  return false;
}

static bool goes_on_in_text(Gatherer *gatherer, const Meeting *meeting) {
  if (is_listed(meeting->next, "+ -") && meeting->shape_so_far != SHAPE_BROKEN)
    return false; // A diff's blank line.
  if (is_comment(meeting->next) && meeting->shape_so_far < SHAPE_WHOLE)
    return *meeting->next.start == '#';
  if (*meeting->next.start == ';' && has_comment(meeting->so_far) && meeting->shape_so_far == SHAPE_WHOLE)
    return false;
  if (meeting->shape_so_far != SHAPE_WHOLE || has_comment(meeting->so_far) ||
      !reads_as_prose(&gatherer->wrapping, meeting->next))
    return true;
  gatherer->doubtful |= meeting->filled && !text_has(meeting->next, ' ');
  return false;
}

static bool goes_on(Gatherer *gatherer, Piece piece) {
  const Margin *margin = gatherer->margin;
  Text last = LAST(gatherer->pieces).line.text, next = piece.line.text;
  bool is_full = lacks_room(&gatherer->wrapping, last, piece.text);
  // The blanks that filled the line before a comment may be gone.
  bool is_tail = is_comment(trim(piece.text)) && shape_of_line(gatherer, next) == SHAPE_TAIL;
  gatherer->doubtful |= is_tail && !trim(last).length;
  // People break a long line after a comma at no fixed width, and a key loses its padding.
  char end = last_char(trim_end(last));
  bool may_go_on = is_full || is_tail || (end == ',' && last.length >= NARROW) ||
                   (end == ':' && is_one_word(margin, next) && !is_indented(margin, next));
  if (!may_go_on || !last.length || !trim(piece.text).length)
    return false;
  if (gatherer->pieces.count == 1) {
    gatherer->joined.length = 0;
    put_text(&gatherer->joined, last);
  }
  bool lacks_prefix = margin->steady && !has_sample(margin, next);
  bool indented = !lacks_prefix && is_indented(margin, next);
  Meeting meeting = {piece, line_content(margin, joined_text(gatherer)).text, trim(piece.text),
                     .filled = fills_width(&gatherer->wrapping, last)};
  // A piece may start with what passes for a margin: "-def $scc", or the "9; a.cl:3" that ends "%19".
  meeting.next_shape = lacks_prefix ? SHAPE_OTHER : shape_of_line(gatherer, next);
  if (is_tail)
    return !has_comment(meeting.so_far) && shape_of(gatherer, meeting.so_far) != SHAPE_HEADING;
  if (indented && meeting.next_shape != SHAPE_OTHER && last_char(meeting.so_far) != '=')
    return false;
  meeting.shape_so_far = shape_of(gatherer, meeting.so_far);
  if (!is_full)
    return meeting.shape_so_far == SHAPE_BROKEN && meeting.next_shape != SHAPE_HEADING &&
           (meeting.next_shape == SHAPE_OTHER || !text_has(meeting.next, '='));
  if (indented)
    return goes_on_indented(gatherer, &meeting);
  if (meeting.next_shape == SHAPE_HEADING)
    return meeting.shape_so_far == SHAPE_BROKEN && has_open_bracket(meeting.so_far);
  return meeting.next_shape == SHAPE_OTHER ? goes_on_in_text(gatherer, &meeting)
                                           : goes_on_in_code(gatherer, &meeting);
}

static bool next_piece(const Margin *margin, Lines *lines, Piece *piece) {
  *piece = (Piece){0};
  if (!next_line(lines, &piece->line))
    return false;
  piece->line.text = without_return(piece->line.text);
  piece->text = after_prefix(margin, piece->line.text);
  return true;
}

static void judge_joined(Gatherer *gatherer) {
  const Piece *pieces = gatherer->pieces.items;
  bool unsure = false;
  for (uint32_t i = 1; i < gatherer->pieces.count; i++) {
    Text before = pieces[i - 1].line.text;
    bool has_blank = is_blank(last_char(before)) || is_blank(first_char(pieces[i].text));
    unsure |= pieces[i].unsure;
    // A terminal drops a blank in its last column, and still cuts words.
    gatherer->lost_a_blank |= !has_blank && columns(before, gatherer->wrapping.measure) + 1 <
                                                gatherer->wrapping.widths[gatherer->wrapping.measure];
  }
  LineShape shape = shape_of_line(gatherer, joined_text(gatherer));
  if (shape == SHAPE_BROKEN && unsure && (shape = join_pieces(gatherer, true)) != SHAPE_WHOLE)
    shape = join_pieces(gatherer, false);
  gatherer->whole = shape == SHAPE_WHOLE;
  Text second = trim(pieces[1].text);
  gatherer->only_words = (has_comment(pieces[0].text) || is_comment(second)) &&
                         (is_wordy(second) || !has_digit(second)) && shape_of(gatherer, second) != SHAPE_TAIL;
}

bool gather_pieces(Gatherer *gatherer, Lines *lines) {
  Piece piece;
  if (!next_piece(gatherer->margin, lines, &piece))
    return false;
  piece.text = piece.line.text;
  gatherer->pieces.count = 0;
  gatherer->joined.length = 0;
  gatherer->whole = gatherer->only_words = gatherer->lost_a_blank = gatherer->doubtful = false;
  PUSH(gatherer->arena, gatherer->pieces, piece);
  for (Lines ahead = *lines; next_piece(gatherer->margin, &ahead, &piece) && goes_on(gatherer, piece);
       *lines = ahead) {
    PUSH(gatherer->arena, gatherer->pieces, piece);
    append(gatherer, &LAST(gatherer->pieces), false);
    if (gatherer->pieces.count == MOST_PIECES || gatherer->joined.length > LONGEST_JOINED) {
      gatherer->doubtful = true;
      *lines = ahead;
      break;
    }
  }
  if (gatherer->pieces.count > 1)
    judge_joined(gatherer);
  return true;
}
