// Text under construction: kept in an arena, or streamed to the host piece by piece.
#ifndef NEXTUSE_SUPPORT_BUFFER_H
#define NEXTUSE_SUPPORT_BUFFER_H

#include "support/text.h"

// `(Buffer){.arena = arena}` is an empty buffer that keeps its text.
typedef struct {
  Arena *arena;
  bool streams; // Hands its bytes to the host's `write` whenever it is full.
  char *bytes;
  size_t length, capacity;
} Buffer;

void buffer_make_room(Buffer *buffer, size_t size);
void buffer_flush(Buffer *buffer);

// Gives the place for `size` more bytes. The caller adds to `length` what it used.
static inline char *buffer_reserve(Buffer *buffer, size_t size) {
  if (buffer->capacity - buffer->length < size)
    buffer_make_room(buffer, size);
  return buffer->bytes + buffer->length;
}

void put_text(Buffer *buffer, Text text);

// Inline, so that a literal becomes a few stores.
static inline void put(Buffer *buffer, const char *string) {
  size_t length = strlen(string);
  if (!__builtin_constant_p(length) || !length) {
    put_text(buffer, (Text){string, (uint32_t)length});
    return;
  }
  memcpy(buffer_reserve(buffer, length), string, length);
  buffer->length += length;
}

static inline void put_char(Buffer *buffer, char character) {
  *buffer_reserve(buffer, 1) = character;
  buffer->length++;
}

void put_integer(Buffer *buffer, int64_t value);
void put_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

// Valid until the buffer next changes.
static inline Text buffer_text(const Buffer *buffer) {
  return (Text){buffer->bytes, (uint32_t)buffer->length};
}
// The same, ending in a zero byte.
const char *buffer_string(Buffer *buffer);

#endif
