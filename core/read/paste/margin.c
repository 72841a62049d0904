#include "read/paste/margin.h"

#include "read/paste/marks.h"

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
  // A dash is no sign in grep's "12-", nor in a log's "INFO - ".
  bool is_separator = is_digit(char_at(sample, sample.length - 2)) ||
                      (text_ends_with(sample, " -") && is_letter(char_at(sample, sample.length - 3)));
  if (last_char(sample) == '+' || (last_char(sample) == '-' && !is_separator))
    sample.length--;
  return (Margin){.sample = trim_end(sample), .reads_removed = reads_removed};
}

static bool eat_same_word(Text *line, Text expected, bool is_last) {
  Text letters = expected;
  take_while(&letters, is_digit);
  // A line's number may touch its code.
  Text found = take_while(line, is_last && !letters.length ? is_digit : is_word_char);
  if (!letters.length || (is_last && is_digit(*expected.start)))
    return is_digit(first_char(found));
  // Nothing follows the last word to confirm the match, so it must not be just any opcode.
  return is_last ? text_equal(found, expected) || is_listed(found, "TRACE DEBUG INFO WARN* ERROR")
                 : found.length != 0;
}

// A number stands for any number, a word for any word, and other characters for themselves.
// A blank line may have only the start of its prefix, unless all of it is `required`.
static bool eat_same_shape(Text *line, Text sample, bool required) {
  while (sample.length) {
    skip_blanks(&sample);
    skip_blanks(line);
    if (line->length == 0)
      return !required;
    Text expected = take_while(&sample, is_word_char);
    if (expected.length) {
      if (!eat_same_word(line, expected, sample.length == 0))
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

bool has_sample(const Margin *margin, Text line) {
  Text rest = line, sample = margin->sample;
  if (!sample.length || eat_same_shape(&rest, sample, true))
    return sample.length;
  // A piece of a wrapped line may have a closing bracket too.
  rest = line;
  return (*sample.start == '[') == (first_char(trim(line)) == '[') && eat_to_same_mark(&rest, sample) &&
         2 * (line.length - rest.length) > sample.length;
}

Text without_sample(const Margin *margin, Text line) {
  Text rest = line;
  if (eat_same_shape(&rest, margin->sample, !margin->steady))
    return rest;
  rest = line;
  return eat_to_same_mark(&rest, margin->sample) ? rest : line;
}

// Whether the "-" that the text starts with is YAML's.
static bool is_yaml_dash(Text text) {
  if (eat(&text, "--"))
    return text.length == 0 || text_is(text, "-") || text_starts_with(text, "- ");
  if (!eat_char(&text, '-') || !is_blank(first_char(take(&text, text.length != 0))))
    return false;
  Text digits = text;
  if (first_char(text) == '{' || first_char(text) == '\'' ||
      (take_while(&digits, is_digit).length && !digits.length))
    return true;
  eat_char(&text, '.'); // As the keys of a kernel's metadata start.
  Text key = yaml_key(text);
  return key.length && !is_listed(key, "successors liveins");
}

static bool starts_with_arrow(Text text) {
  char stroke = first_char(text);
  uint32_t length = 1 + (char_at(text, 1) == stroke);
  return (stroke == '-' || stroke == '=') && char_at(text, length) == '>';
}

static bool is_stamp_char(char c) {
  return is_digit(c) || c == ':' || c == '.' || c == '-' || c == 'T' || c == 'Z' || c == 'B';
}

static bool is_space(char c) {
  return c == ' ';
}

static bool is_backtick(char c) {
  return c == '`';
}

// Markdown's backticks may touch the code. Alone they are a fence.
static Text without_backticks(Text text) {
  Text inner = text;
  if (last_char(text) != '`' || (take_while(&inner, is_backtick), !inner.length))
    return text;
  while (last_char(inner) == '`')
    inner.length--;
  return trim_end(inner);
}

Content line_content(const Margin *margin, Text line) {
  Content content = {.text = trim_end(margin->sample.length ? without_sample(margin, line) : line)};
  content.indent = take_while(&content.text, is_space).length;
  for (Text *text = &content.text; text->length && !starts_with_schedule(*text);) {
    char c = *text->start;
    if (is_blank(c) || c == '+') {
      content.indent += c == '\t' ? TAB_WIDTH : 1;
      take(text, 1);
    } else if (c == '>' || c == '|' || starts_with_arrow(*text)) {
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
  content.aside = margin->steady && content.text.length && content.text.start == trim(line).start &&
                  !is_comment(content.text) && !is_omission(content.text);
  content.text = without_backticks(content.text);
  return content;
}
