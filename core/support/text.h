// Views of text that something else owns. They do not end in a zero byte.
#ifndef NEXTUSE_SUPPORT_TEXT_H
#define NEXTUSE_SUPPORT_TEXT_H

#include "support/arena.h"

#include <stdarg.h>
#include <string.h>

// All zeros is the empty text.
typedef struct {
  const char *start;
  uint32_t length;
} Text;

// For "%.*s".
#define TEXT_ARGS(text) (int)(text).length, (text).length ? (text).start : ""
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

static inline Text text_of(const char *string) {
  return (Text){string, (uint32_t)strlen(string)};
}

static inline Text text_between(const char *start, const char *end) {
  return (Text){start, (uint32_t)(end - start)};
}

// Emscripten's memcmp takes a byte at a time.
bool same_bytes(const char *a, const char *b, uint32_t length);

// Most comparisons fail at the length or the first character, which costs no call.
static inline bool text_equal(Text a, Text b) {
  return a.length == b.length &&
         (a.length == 0 || (*a.start == *b.start && same_bytes(a.start, b.start, a.length)));
}

static inline bool text_is(Text text, const char *string) {
  return text_equal(text, text_of(string));
}

static inline bool text_starts_with(Text text, const char *prefix) {
  size_t length = strlen(prefix);
  return text.length >= length && text_equal((Text){text.start, (uint32_t)length}, text_of(prefix));
}

// A copy that ends in a zero byte.
char *text_to_string(Arena *arena, Text text);
char *format_string(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *format_string_from(Arena *arena, const char *format, va_list arguments);

#endif
