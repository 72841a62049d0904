#include "support/buffer.h"

#include "support/array.h"
#include "support/progress.h"

#include <stdio.h>

enum { STREAMED_PIECE_SIZE = 64 * 1024, FIRST_CAPACITY = 32, LONGEST_INTEGER = 20, FIRST_LEAD_BYTE = 0xc0 };

static void hand_over(Buffer *buffer, size_t length) {
  const NuHost *host = arena_host(buffer->arena);
  if (!length)
    return;
  host->write(host->context, buffer->bytes, length);
  count_steps(buffer->arena, (uint32_t)length);
  buffer->length -= length;
  memmove(buffer->bytes, buffer->bytes + length, buffer->length);
}

void buffer_flush(Buffer *buffer) {
  hand_over(buffer, buffer->length);
}

// Leaves out a last character of several bytes, which may not be complete yet.
static size_t length_of_whole_characters(const Buffer *buffer) {
  for (size_t back = 1; back <= MIN(buffer->length, 3); back++)
    if ((uint8_t)buffer->bytes[buffer->length - back] >= FIRST_LEAD_BYTE)
      return buffer->length - back;
  return buffer->length;
}

void buffer_make_room(Buffer *buffer, size_t size) {
  if (buffer->streams)
    hand_over(buffer, length_of_whole_characters(buffer));
  if (buffer->capacity - buffer->length >= size)
    return;
  size_t least = buffer->streams ? STREAMED_PIECE_SIZE : FIRST_CAPACITY;
  size_t capacity = MAX(MAX(buffer->capacity * 2, least), buffer->length + size);
  buffer->bytes = arena_resize(buffer->arena, buffer->bytes, buffer->capacity, capacity, 1);
  buffer->capacity = capacity;
}

// Copies both ends, which may overlap.
static inline void copy_ends(char *to, Text text, uint32_t size) {
  memcpy(to, text.start, size);
  memcpy(to + text.length - size, text.start + text.length - size, size);
}

// Most texts are a few bytes long, and in V8 a memcpy of unknown length is a call out of WebAssembly.
void put_text(Buffer *buffer, Text text) {
  if (!text.length)
    return;
  char *to = buffer_reserve(buffer, text.length);
  buffer->length += text.length;
  if (text.length > 32)
    memcpy(to, text.start, text.length);
  else if (text.length >= 16)
    copy_ends(to, text, 16);
  else if (text.length >= 8)
    copy_ends(to, text, 8);
  else if (text.length >= 4)
    copy_ends(to, text, 4);
  else if (text.length >= 2)
    copy_ends(to, text, 2);
  else
    *to = *text.start;
}

void put_integer(Buffer *buffer, int64_t value) {
  char digits[LONGEST_INTEGER];
  char *end = digits + LONGEST_INTEGER, *first = end;
  uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
  do {
    // V8's first compiler would divide, which is slow. For 32 bits this product is exact.
    uint64_t tenth = rest > UINT32_MAX ? rest / 10 : rest * 0xCCCCCCCDU >> 35;
    *--first = (char)('0' + (rest - 10 * tenth));
    rest = tenth;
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
  char *position = buffer_reserve(buffer, length + 1);
  va_start(arguments, format);
  (void)vsnprintf(position, length + 1, format, arguments);
  va_end(arguments);
  buffer->length += length;
}

const char *buffer_string(Buffer *buffer) {
  *buffer_reserve(buffer, 1) = '\0';
  return buffer->bytes;
}
