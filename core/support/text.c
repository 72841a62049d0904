#include "support/text.h"

#include <stdio.h>

static uint32_t load_four(const char *at) {
  uint32_t bytes;
  memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

bool same_bytes(const char *a, const char *b, uint32_t length) {
  if (length < 4)
    return length == 0 || (a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1]);
  for (uint32_t at = 0; at < length - 4; at += 4)
    if (load_four(a + at) != load_four(b + at))
      return false;
  return load_four(a + length - 4) == load_four(b + length - 4);
}

char *text_to_string(Arena *arena, Text text) {
  char *string = NEW_ARRAY(arena, char, (size_t)text.length + 1);
  return text.length ? memcpy(string, text.start, text.length) : string;
}

char *format_string_from(Arena *arena, const char *format, va_list arguments) {
  va_list measured;
  va_copy(measured, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
  va_end(measured);
  char *string = NEW_ARRAY(arena, char, size);
  (void)vsnprintf(string, size, format, arguments);
  return string;
}

char *format_string(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *string = format_string_from(arena, format, arguments);
  va_end(arguments);
  return string;
}
