#include "read/assembly/words.h"

static int digit_value(char c) {
  if (is_digit(c))
    return c - '0';
  return (unsigned)((c | ' ') - 'a') < 6 ? (c | ' ') - 'a' + 10 : -1;
}

bool take_hexadecimal(Text *text, uint64_t *value) {
  uint32_t length = 0;
  uint64_t number = 0;
  for (int digit; length < text->length && (digit = digit_value(text->start[length])) >= 0; length++)
    number = number << 4 | (uint64_t)digit;
  *value = number;
  return take(text, length).length;
}

bool take_signed(Text *text, int64_t *value) {
  Text rest = *text;
  bool negative = eat_char(&rest, '-'), is_hexadecimal = eat(&rest, "0x");
  uint64_t size = 0;
  uint32_t decimal = 0;
  if (is_hexadecimal ? !take_hexadecimal(&rest, &size) : !take_number(&rest, &decimal))
    return false;
  size = is_hexadecimal ? size : decimal;
  if (is_symbol_char(first_char(rest)))
    return false;
  *value = (int64_t)(negative ? 0 - size : size);
  *text = rest;
  return true;
}

Text take_symbol(Text *text) {
  if (!eat_char(text, '"'))
    return take_while(text, is_symbol_char);
  Text name = take_until(text, '"');
  eat_char(text, '"');
  return name;
}

bool is_local_label(Text name) {
  return first_char(name) == '.' || is_digit(first_char(name)) ||
         (text_starts_with(name, "BB") && is_digit(char_at(name, 2)));
}

bool is_debug_label(Text name) {
  return is_listed(name, ".Ltmp* .Lfunc_* .Lpost_* .Lpcsection*") || text_ends_with(name, "$local");
}
