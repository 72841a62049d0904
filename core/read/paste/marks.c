#include "read/paste/marks.h"

bool is_omission(Text text) {
  if (is_word_char(first_char(text)))
    return text_is(text, "etc.");
  if (eat(&text, "@@ -") || text_is(text, "--") || text_is(text, "."))
    return true;
  bool bracketed = eat_char(&text, '[') || eat_char(&text, '(') || eat_char(&text, '<');
  skip_blanks(&text);
  if (eat(&text, "..") || eat(&text, ". ."))
    return true;
  // A disassembly heads a function with "<count_lines>:".
  for (bracketed &= last_char(text) != ':'; bracketed && text.length; take(&text, text.length != 0))
    if (is_listed(take_while(&text, is_letter), "snip* omitted truncated elided lines instructions"))
      return true;
  return false;
}

static bool is_not_letter(char c) {
  return !is_letter(c);
}

bool tells_of_omission(Text text) {
  enum { LONGEST_NOTICE = 160 };
  if (text.length > 2 && is_omission(text) && !text_starts_with(text, "../"))
    return true;
  // A compiler's comments quote names, which may be any word.
  if (text.length > LONGEST_NOTICE || text_has(text, '%') || text_has(text, '@') || text_has(text, '='))
    return false;
  // A value may be "truncated" too, so a sentence must also say what was.
  uint32_t words = 0;
  bool says_gone = false, says_what = false;
  for (; take_while(&text, is_not_letter), text.length; words++) {
    Text word = take_while(&text, is_letter);
    says_gone |= is_listed(word, "truncated Truncated omitted elided snip snipped") ||
                 (text_is(word, "more") && is_listed(trim(text), "lines* instructions*"));
    says_what |= is_listed(word, "output Output log Log lines instructions code rest");
  }
  return says_gone && (says_what || words <= 2);
}

bool is_fence(Text text) {
  char c = first_char(text);
  return (c == '`' || c == '~' || c == '{' || c == '<') &&
         is_listed(text, "```* ~~~* {code* {noformat* <pre* </pre* </code*") && last_char(text) != ':';
}

bool is_comment(Text text) {
  char c = first_char(text);
  if (c == '/')
    return eat(&text, "//") || (eat(&text, "/*") && eat_through(&text, "*/") && !text.length);
  return c == ';' || c == '#' || (c == '\\' && text_starts_with(text, "\\ No newline"));
}

Text yaml_key(Text text) {
  Text key = take_while(&text, is_name_char);
  skip_blanks(&text);
  bool is_name = is_lower(first_char(key)) || text_is(key, "LDSKernelId");
  bool is_key = is_name && eat_char(&text, ':') && (!text.length || is_blank(*text.start));
  return is_key ? key : (Text){0};
}

Text yaml_value(Text text) {
  eat_through(&text, ":");
  return trim(text);
}
