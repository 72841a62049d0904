#include "read/paste/width.h"

#include "read/paste/marks.h"

enum {
  TAB_STOP = 8,
  // Below this width few lines can be told for code, so all are measured.
  NARROW = 40,
};

uint32_t line_columns(Text line, Measure measure) {
  if (measure == WITHOUT_TAB_STOPS)
    return line.length;
  uint32_t column = 0;
  while (column += take_until(&line, '\t').length, eat_char(&line, '\t'))
    column += TAB_STOP - column % TAB_STOP;
  return column;
}

LineShape shape_of(const Wrapping *wrapping, Text text) {
  if (!text.length)
    return SHAPE_OTHER;
  if (is_omission(text) && !text_has(text, '>') && !text_has(text, ','))
    return SHAPE_HEADING;
  arena_clear(wrapping->scratch);
  return is_fence(text) ? SHAPE_HEADING : wrapping->shape(wrapping->scratch, text);
}

LineShape shape_of_line(const Wrapping *wrapping, Text line) {
  return shape_of(wrapping, line_content(wrapping->margin, line).text);
}

Text after_prefix(const Margin *margin, Text line) {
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
bool is_indented(const Margin *margin, Text line) {
  Text text = after_prefix(margin, line);
  if (is_digit(first_char(text)))
    return is_slot_index(take_while(&text, is_word_char)) && is_blank(first_char(text));
  take(&text, first_char(text) == '+' || first_char(text) == '-');
  return text_starts_with(text, "  ") || text_starts_with(text, "\t") || text_starts_with(text, " \t");
}

// A mailer leaves a word that is too long for its width on a line of its own.
bool is_one_word(const Margin *margin, Text line) {
  line = trim(after_prefix(margin, line));
  return take_while(&line, is_not_blank), !line.length;
}

static void widen(uint32_t *widths, Text line) {
  for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
    widths[measure] = MAX(widths[measure], line_columns(line, measure));
}

void measure_wrapping(Wrapping *wrapping, const Lines *runs, uint32_t count) {
  uint32_t widest[MEASURE_COUNT] = {0}, filled[MEASURE_COUNT] = {0};
  Line line;
  for (uint32_t i = 0; i < count; i++)
    for (Lines lines = runs[i]; next_line(&lines, &line);) {
      Text text = without_return(line.text);
      bool is_wider = text.length > wrapping->widths[WITHOUT_TAB_STOPS] ||
                      line_columns(text, WITH_TAB_STOPS) > wrapping->widths[WITH_TAB_STOPS];
      bool may_indent = !wrapping->indented && is_indented(wrapping->margin, text);
      if ((!is_wider && !may_indent) || is_one_word(wrapping->margin, text))
        continue;
      widen(widest, text);
      if (shape_of_line(wrapping, text) >= SHAPE_WHOLE) {
        widen(wrapping->widths, text);
        wrapping->indented |= may_indent;
      }
    }
  if (widest[WITHOUT_TAB_STOPS] < NARROW)
    memcpy(wrapping->widths, widest, sizeof(widest));
  wrapping->narrow = widest[WITHOUT_TAB_STOPS] < LEAST_MENDED_WIDTH + wrapping->margin->sample.length;
  for (uint32_t i = 0; i < count && wrapping->widths[0] != wrapping->widths[1]; i++)
    for (Lines lines = runs[i]; next_line(&lines, &line);)
      for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        filled[measure] += line_columns(without_return(line.text), measure) == wrapping->widths[measure];
  wrapping->measure = filled[WITHOUT_TAB_STOPS] > filled[WITH_TAB_STOPS] ? WITHOUT_TAB_STOPS : WITH_TAB_STOPS;
}

bool is_wordy(Text text) {
  uint32_t run = 0;
  for (; text.length && run < 2; skip_blanks(&text)) {
    Text word = take_while(&text, is_not_blank);
    run = take_while(&word, is_letter).length && !word.length ? run + 1 : 0;
  }
  return run == 2;
}

bool has_digit(Text text) {
  while (text.length && !is_digit(*text.start))
    take(&text, 1);
  return text.length;
}

bool is_shredded(const Wrapping *wrapping, Lines lines) {
  enum { SHORTER_THAN_CODE = 10, MANY_LINES = 20 };
  uint32_t count = 0, shreds = 0, long_lines = 0, widest = 0;
  bool all_whole = true;
  for (Line line; next_line(&lines, &line);) {
    Text text = trim(after_prefix(wrapping->margin, line.text)), digits = text;
    count += text.length != 0;
    widest = MAX(widest, text.length);
    all_whole = all_whole && (!text.length || shape_of_line(wrapping, line.text) == SHAPE_WHOLE);
    take_while(&digits, is_digit); // A web page may list its line numbers apart.
    if (line.text.length >= LEAST_MENDED_WIDTH + wrapping->margin->sample.length)
      long_lines += !is_one_word(wrapping->margin, line.text);
    else
      shreds += !is_indented(wrapping->margin, line.text) && digits.length &&
                (has_digit(text) || text_has(text, '_') || text_has(text, ',')) && !is_wordy(text) &&
                !is_comment(text) && shape_of_line(wrapping, line.text) == SHAPE_OTHER;
  }
  if (widest < SHORTER_THAN_CODE && count >= MANY_LINES && !all_whole)
    return true;
  // Some wrappers break at no tab, and leave a few lines long.
  return shreds >= 2 && 4 * shreds >= count && 20 * long_lines <= count;
}

bool fills_width(const Wrapping *wrapping, Text line) {
  return line_columns(line, wrapping->measure) == wrapping->widths[wrapping->measure];
}

// `fold -s` counts the blank after a word too.
bool lacks_room(const Wrapping *wrapping, Text line, Text next) {
  skip_blanks(&next);
  uint32_t wanted = take_while(&next, is_not_blank).length + 1;
  return line.length + wanted > wrapping->widths[WITHOUT_TAB_STOPS] ||
         line_columns(line, WITH_TAB_STOPS) + wanted > wrapping->widths[WITH_TAB_STOPS];
}
