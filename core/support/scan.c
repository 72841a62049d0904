#include "support/scan.h"

bool eat_whole(Text *text, const char *expected) {
  uint32_t length = 0;
  for (; expected[length]; length++)
    if (char_at(*text, length) != expected[length])
      return false;
  take(text, length);
  return true;
}

bool eat_through(Text *text, const char *wanted) {
  const char *found = text_find(*text, wanted);
  if (found)
    *text = text_between(found + strlen(wanted), text_end(*text));
  return found != NULL;
}

Text take_until(Text *text, char stop) {
  const char *found = text->length ? memchr(text->start, stop, text->length) : NULL;
  return take(text, found ? (uint32_t)(found - text->start) : text->length);
}

bool take_number(Text *text, uint32_t *number) {
  Text digits = take_while(text, is_digit);
  uint64_t value = 0;
  for (uint32_t i = 0; i < digits.length && value < UINT32_MAX; i++)
    value = value * 10 + (uint64_t)(digits.start[i] - '0');
  *number = value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
  return digits.length != 0;
}

Text trim_end(Text text) {
  while (is_blank(last_char(text)))
    text.length--;
  return text;
}

Text trim(Text text) {
  skip_blanks(&text);
  return trim_end(text);
}

const char *text_find(Text text, const char *wanted) {
  for (take_until(&text, *wanted); text.length; take_until(&text, *wanted)) {
    const char *start = text.start;
    if (eat(&text, wanted))
      return start;
    take(&text, 1);
  }
  return NULL;
}

bool text_has(Text text, char wanted) {
  return take_until(&text, wanted), text.length != 0;
}

bool text_ends_with(Text text, const char *suffix) {
  size_t length = strlen(suffix);
  return text.length >= length && memcmp(text_end(text) - length, suffix, length) == 0;
}

bool is_listed(Text word, const char *list) {
  while (*list) {
    uint32_t matched = 0;
    while (*list > ' ' && *list != '*' && *list == char_at(word, matched))
      list++, matched++;
    if (*list == '*' || (*list <= ' ' && matched == word.length))
      return true;
    while (*list > ' ')
      list++;
    list += *list == ' ';
  }
  return false;
}
