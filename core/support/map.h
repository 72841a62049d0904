// Hash maps to ids, from numbers and from names.
#ifndef NEXTUSE_SUPPORT_MAP_H
#define NEXTUSE_SUPPORT_MAP_H

#include "support/array.h"
#include "support/text.h"

// `(NumberMap){.arena = arena}` is an empty map.
typedef struct {
  Arena *arena;
  uint64_t *keys;
  Id *values;
  uint32_t count, capacity;
} NumberMap;

// Gives NO_ID for a key that is not there.
Id number_map_get(const NumberMap *map, uint64_t key);
// The value must not be NO_ID.
void number_map_set(NumberMap *map, uint64_t key, Id value);

// FNV-1a. The seed may be the hash of what came before.
static inline uint32_t text_hash(uint32_t seed, Text text) {
  uint32_t hash = seed ^ 0x811c9dc5U;
  for (uint32_t i = 0; i < text.length; i++)
    hash = (hash ^ (unsigned char)text.start[i]) * 0x01000193U;
  return hash;
}

typedef struct {
  Text name;
  Id value;
  Id same_hash; // The next entry whose name has this hash.
} NameEntry;

// `name_map(arena)` is an empty map. It does not copy its names.
typedef struct {
  NumberMap by_hash;
  ARRAY(NameEntry) entries;
} NameMap;

static inline NameMap name_map(Arena *arena) {
  return (NameMap){.by_hash = {.arena = arena}};
}
Id name_map_get(const NameMap *map, Text name);
void name_map_set(NameMap *map, Text name, Id value);

#endif
