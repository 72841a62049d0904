// Sixteen bytes of text at once. A comparison sets all bits of each byte that matches.
#ifndef NEXTUSE_SUPPORT_BYTES_H
#define NEXTUSE_SUPPORT_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef int8_t Bytes __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

static inline Bytes load_bytes(const char *at) {
  Bytes bytes;
  memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

static inline bool has_any(Bytes matches) {
  return (((Halves)matches)[0] | ((Halves)matches)[1]) != 0;
}

static inline uint32_t count_matches(Bytes matches) {
  const uint64_t each_byte = 0x0101010101010101U;
  return (uint32_t)(((((Halves)matches)[0] & each_byte) + (((Halves)matches)[1] & each_byte)) * each_byte >>
                    56);
}

static inline uint32_t first_match(Bytes matches) {
  _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first byte must be the lowest");
  uint64_t low = ((Halves)matches)[0], high = ((Halves)matches)[1];
  return (uint32_t)(low ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high)) / 8;
}

// The first `wanted`, or the end. Emscripten's memchr takes four bytes at a time, once it is aligned.
static inline const char *find_byte(const char *at, const char *end, char wanted) {
  if (end - at < (ptrdiff_t)sizeof(Bytes)) {
    while (at < end && *at != wanted)
      at++;
    return at;
  }
  // The last load overlaps the one before.
  for (const char *last = end - sizeof(Bytes);;
       at = last - at > (ptrdiff_t)sizeof(Bytes) ? at + sizeof(Bytes) : last) {
    Bytes matches = load_bytes(at) == (int8_t)wanted;
    if (has_any(matches))
      return at + first_match(matches);
    if (at == last)
      return end;
  }
}

#endif
