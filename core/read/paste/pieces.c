#include "read/paste/pieces.h"

#include "read/paste/marks.h"

enum {
  SHORTEST_BROKEN_BY_HAND = 40,
  // Each piece has the line so far looked at again, which these keep linear.
  LONGEST_JOINED = 1 << 14,
  MOST_PIECES = 512,
};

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
  // Only a word that is cut makes a line wider than those that were measured.
  bool is_filled = line_columns(before, wrapping->measure) >= wrapping->widths[wrapping->measure];
  piece->unsure = needs_blank && (is_filled || before.length == wrapping->widths[WITHOUT_TAB_STOPS] ||
                                  line_columns(before, WITH_TAB_STOPS) == wrapping->widths[WITH_TAB_STOPS]);
  if (piece->unsure && (wrapping->drops_blanks || !is_filled))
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
  return shape_of_line(&gatherer->wrapping, joined_text(gatherer));
}

// Whether the line would be whole with this piece.
static bool completes(Gatherer *gatherer, Piece piece) {
  size_t length = gatherer->joined.length;
  PUSH(gatherer->arena, gatherer->pieces, piece);
  append(gatherer, &LAST(gatherer->pieces), false);
  bool whole = shape_of_line(&gatherer->wrapping, joined_text(gatherer)) == SHAPE_WHOLE;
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
  if (meeting->shape_so_far == SHAPE_BROKEN && meeting->next_shape == SHAPE_OTHER)
    is_sure |= has_comment(meeting->so_far) || last_char(meeting->next) == ',' ||
               (meeting->next.length > 1 && completes(gatherer, meeting->piece));
  bool may_be_comment = gatherer->wrapping.proved && is_comment(meeting->next);
  if (!is_sure && !may_be_comment && (!gatherer->wrapping.hangs || *meeting->next.start == '}'))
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
                        is_indented(gatherer->wrapping.margin, gatherer->pieces.items[0].text));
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
  const Margin *margin = gatherer->wrapping.margin;
  Text last = LAST(gatherer->pieces).line.text, next = piece.line.text;
  bool is_full = lacks_room(&gatherer->wrapping, last, piece.text);
  // The blanks that filled the line before a comment may be gone.
  bool starts_comment = is_comment(trim(piece.text));
  bool is_tail =
      (starts_comment || has_comment(last)) && shape_of_line(&gatherer->wrapping, next) == SHAPE_TAIL;
  gatherer->doubtful |= is_tail && !trim(last).length;
  // People break a long line after a comma at no fixed width, and a key loses its padding.
  char end = last_char(trim_end(last));
  // `fmt` evens out its lines, so they need not be full.
  is_full |= gatherer->wrapping.hangs;
  bool may_go_on = is_full || is_tail || (end == ',' && last.length >= SHORTEST_BROKEN_BY_HAND) ||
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
  meeting.next_shape = lacks_prefix ? SHAPE_OTHER : shape_of_line(&gatherer->wrapping, next);
  if (is_tail)
    return has_comment(meeting.so_far) != starts_comment &&
           shape_of(&gatherer->wrapping, meeting.so_far) != SHAPE_HEADING;
  if (indented && meeting.next_shape != SHAPE_OTHER && last_char(meeting.so_far) != '=')
    return false;
  meeting.shape_so_far = shape_of(&gatherer->wrapping, meeting.so_far);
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
    gatherer->lost_a_blank |= !has_blank && line_columns(before, gatherer->wrapping.measure) + 1 <
                                                gatherer->wrapping.widths[gatherer->wrapping.measure];
  }
  LineShape shape = shape_of_line(&gatherer->wrapping, joined_text(gatherer));
  if (shape == SHAPE_BROKEN && unsure && (shape = join_pieces(gatherer, true)) != SHAPE_WHOLE)
    shape = join_pieces(gatherer, false);
  gatherer->whole = shape == SHAPE_WHOLE;
  Text second = trim(pieces[1].text);
  gatherer->only_words = (has_comment(pieces[0].text) || is_comment(second)) &&
                         (is_wordy(second) || !has_digit(second)) &&
                         shape_of(&gatherer->wrapping, second) != SHAPE_TAIL;
}

bool gather_pieces(Gatherer *gatherer, Lines *lines) {
  Piece piece;
  if (!next_piece(gatherer->wrapping.margin, lines, &piece))
    return false;
  piece.text = piece.line.text;
  gatherer->pieces.count = 0;
  gatherer->joined.length = 0;
  gatherer->whole = gatherer->only_words = gatherer->lost_a_blank = gatherer->doubtful = false;
  PUSH(gatherer->arena, gatherer->pieces, piece);
  for (Lines ahead = *lines;
       next_piece(gatherer->wrapping.margin, &ahead, &piece) && goes_on(gatherer, piece); *lines = ahead) {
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
