// Hashes that are built up piece by piece.
#ifndef NEXTUSE_SUPPORT_HASH_H
#define NEXTUSE_SUPPORT_HASH_H

#include "support/text.h"

static inline uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 32;
}

static inline uint64_t mix_text(uint64_t hash, Text text) {
  for (uint32_t i = 0; i < text.length; i++)
    hash = mix(hash, (unsigned char)text.start[i]);
  return hash;
}

#endif
