#include "support/buffer.h"

#include "support/array.h"

#include <stdio.h>

enum { STREAMED_PIECE_SIZE = 64 * 1024, FIRST_CAPACITY = 32, LONGEST_INTEGER = 20 };

void buffer_flush(Buffer *buffer) {
  const NuHost *host = arena_host(buffer->arena);
  if (buffer->length)
    host->write(host->context, buffer->bytes, buffer->length);
  buffer->length = 0;
}

void buffer_make_room(Buffer *buffer, size_t size) {
  if (buffer->streams)
    buffer_flush(buffer);
  if (buffer->capacity - buffer->length >= size)
    return;
  size_t least = buffer->streams ? STREAMED_PIECE_SIZE : FIRST_CAPACITY;
  size_t capacity = MAX(MAX(buffer->capacity * 2, least), buffer->length + size);
  buffer->bytes = arena_resize(buffer->arena, buffer->bytes, buffer->capacity, capacity, 1);
  buffer->capacity = capacity;
}

void put_integer(Buffer *buffer, int64_t value) {
  char digits[LONGEST_INTEGER];
  char *end = digits + LONGEST_INTEGER, *first = end;
  uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
  do {
    *--first = (char)('0' + rest % 10);
    rest /= 10;
  } while (rest);
  if (value < 0)
    *--first = '-';
  put_text(buffer, text_between(first, end));
}

void put_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *place = buffer_reserve(buffer, length + 1);
  va_start(arguments, format);
  (void)vsnprintf(place, length + 1, format, arguments);
  va_end(arguments);
  buffer->length += length;
}

const char *buffer_string(Buffer *buffer) {
  *buffer_reserve(buffer, 1) = '\0';
  return buffer->bytes;
}
