#include "support/scan.h"

#include "support/bytes.h"

#define IS_WITHIN(c, first, last) ((c) >= (first) && (c) <= (last))
#define IS_WORD(c) (IS_WITHIN((c) | ' ', 'a', 'z') || IS_WITHIN(c, '0', '9') || (c) == '_')
#define CLASSES(c)                                                                                           \
  (IS_WORD(c)                                 ? CHAR_OF_WORD                                                 \
   : (c) == '-' || (c) == '$'                 ? CHAR_OF_NAME                                                 \
   : (c) == '.'                               ? CHAR_DOT                                                     \
   : (c) == ' ' || (c) == '\t' || (c) == '\r' ? CHAR_BLANK                                                   \
                                              : 0)
#define CLASSES_4(c) CLASSES(c), CLASSES((c) + 1), CLASSES((c) + 2), CLASSES((c) + 3)
#define CLASSES_16(c) CLASSES_4(c), CLASSES_4((c) + 4), CLASSES_4((c) + 8), CLASSES_4((c) + 12)
#define CLASSES_64(c) CLASSES_16(c), CLASSES_16((c) + 16), CLASSES_16((c) + 32), CLASSES_16((c) + 48)

const uint8_t CHAR_CLASSES[256] = {CLASSES_64(0), CLASSES_64(64)};

bool eat_through(Text *text, const char *wanted) {
  const char *found = text_find(*text, wanted);
  if (found)
    *text = text_between(found + strlen(wanted), text_end(*text));
  return found != NULL;
}

Text take_until(Text *text, char stop) {
  return take(text, (uint32_t)(find_byte(text->start, text_end(*text), stop) - text->start));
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
  // A disassembler pads each instruction with dozens of spaces.
  while (text.length >= 8 && memcmp(text_end(text) - 8, "        ", 8) == 0)
    text.length -= 8;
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
    uint32_t matched = 1;
    while (wanted[matched] && wanted[matched] == char_at(text, matched))
      matched++;
    if (!wanted[matched])
      return text.start;
    take(&text, 1);
  }
  return NULL;
}

uint32_t index_of_any(Text text, char a, char b, char c) {
  uint32_t at = 0;
  for (; at + sizeof(Bytes) <= text.length; at += sizeof(Bytes)) {
    Bytes bytes = load_bytes(text.start + at);
    Bytes matches = (bytes == (int8_t)a) | (bytes == (int8_t)b) | (bytes == (int8_t)c);
    if (has_any(matches))
      return at + first_match(matches);
  }
  while (at < text.length && text.start[at] != a && text.start[at] != b && text.start[at] != c)
    at++;
  return at;
}

bool text_has(Text text, char wanted) {
  return find_byte(text.start, text_end(text), wanted) != text_end(text);
}

bool text_ends_with(Text text, const char *suffix) {
  size_t length = strlen(suffix);
  return text.length >= length && same_bytes(text_end(text) - length, suffix, (uint32_t)length);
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
