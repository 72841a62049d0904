#include "support/text.h"

#include <stdio.h>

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
