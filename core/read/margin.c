#include "read/margin.h"

#include "read/statement.h"

enum { TAB_WIDTH = 4 };

bool is_slot_index(Text word) {
  return take_while(&word, is_digit).length && text_is(word, "B");
}

Margin learn_margin(Text before, bool reads_removed) {
  // A slot index and a diff's sign differ from line to line, and come off anyway.
  Text sample = trim(before);
  uint32_t start = sample.length;
  while (start && is_word_char(sample.start[start - 1]))
    start--;
  if (is_slot_index((Text){sample.start + start, sample.length - start}))
    sample = trim_end((Text){sample.start, start});
  bool follows_number = is_digit(char_at(sample, sample.length - 2));
  if (last_char(sample) == '+' || (last_char(sample) == '-' && !follows_number))
    sample.length--;
  return (Margin){trim_end(sample), reads_removed};
}

// A word stands for any word, and other characters for themselves.
static bool eat_same_shape(Text *line, Text sample) {
  while (sample.length) {
    skip_blanks(&sample);
    skip_blanks(line);
    if (line->length == 0)
      return true;
    Text expected = take_while(&sample, is_word_char);
    if (expected.length) {
      Text found = take_while(line, is_word_char);
      // Nothing follows the last word to confirm the match, so it must not be just any opcode.
      bool is_alike = is_digit(*expected.start) ? is_digit(first_char(found)) : text_equal(found, expected);
      if (found.length == 0 || (sample.length == 0 && !is_alike))
        return false;
      continue;
    }
    char mark = *take(&sample, 1).start, found = *take(line, 1).start;
    // grep puts ":" after the number of a match, and "-" after that of a line around it.
    if (mark != found && !((mark == ':' || mark == '-') && (found == ':' || found == '-')))
      return false;
  }
  return true;
}

// For a prefix with free text in it, as `git blame` writes: all up to the same closing mark.
static bool eat_to_same_mark(Text *line, Text sample) {
  char mark = last_char(sample);
  if (mark != ')' && mark != ']' && mark != '|')
    return false;
  for (take_until(&sample, mark); eat_char(&sample, mark); take_until(&sample, mark)) {
    Text skipped = take_until(line, mark);
    if (!eat_char(line, mark) || text_has(skipped, '%') || text_has(skipped, '$'))
      return false;
  }
  return true;
}

Text without_sample(const Margin *margin, Text line) {
  Text rest = line;
  if (eat_same_shape(&rest, margin->sample))
    return rest;
  rest = line;
  return eat_to_same_mark(&rest, margin->sample) ? rest : line;
}

// Whether the "-" that the text starts with is YAML's.
static bool is_yaml_dash(Text text) {
  if (eat(&text, "--"))
    return text.length == 0 || text_is(text, "-") || text_starts_with(text, "- ");
  if (!eat(&text, "- "))
    return false;
  Text key = yaml_key(text);
  return first_char(text) == '{' || (key.length && !is_listed(key, "successors liveins"));
}

static bool is_stamp_char(char c) {
  return is_digit(c) || c == ':' || c == '.' || c == '-' || c == 'T' || c == 'Z' || c == 'B';
}

Content line_content(const Margin *margin, Text line) {
  Content content = {.text = trim_end(margin->sample.length ? without_sample(margin, line) : line)};
  for (Text *text = &content.text; text->length;) {
    char c = *text->start;
    if (is_blank(c) || c == '+') {
      content.indent += c == '\t' ? TAB_WIDTH : 1;
      take(text, 1);
    } else if (c == '>' || c == '|') {
      content.indent = 0;
      take(text, 1);
    } else if (is_digit(c)) {
      Text rest = *text;
      bool indexed = is_slot_index(take_while(&rest, is_stamp_char));
      if (is_word_char(first_char(rest)) && !is_listed(rest, "bb.* name:* body:*"))
        break;
      content.indexed |= indexed;
      content.indent = 0;
      *text = rest;
    } else if (!content.removed && (c == '-' ? !is_yaml_dash(*text) : text_starts_with(*text, "< "))) {
      content.removed = true;
      content.indent++;
      take(text, 1);
    } else {
      break;
    }
  }
  content.removed &= !margin->reads_removed;
  return content;
}
