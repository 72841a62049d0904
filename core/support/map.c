#include "support/map.h"

static uint32_t find_cell(const NumberMap *map, uint64_t key) {
  uint64_t mixed = (key ^ key >> 32) * 0x9e3779b97f4a7c15U;
  uint32_t cell = (uint32_t)(mixed >> 32) & (map->capacity - 1);
  while (map->values[cell] != NO_ID && map->keys[cell] != key)
    cell = (cell + 1) & (map->capacity - 1);
  return cell;
}

Id number_map_get(const NumberMap *map, uint64_t key) {
  return map->count ? map->values[find_cell(map, key)] : NO_ID;
}

static void grow(NumberMap *map) {
  NumberMap old = *map;
  map->capacity = old.capacity ? old.capacity * 2 : 16;
  map->keys = NEW_ARRAY(map->arena, uint64_t, map->capacity);
  map->values = new_ids(map->arena, map->capacity);
  for (uint32_t i = 0; i < old.capacity; i++)
    if (old.values[i] != NO_ID) {
      uint32_t cell = find_cell(map, old.keys[i]);
      map->keys[cell] = old.keys[i];
      map->values[cell] = old.values[i];
    }
}

void number_map_set(NumberMap *map, uint64_t key, Id value) {
  if (map->count >= map->capacity / 2)
    grow(map);
  uint32_t cell = find_cell(map, key);
  map->count += map->values[cell] == NO_ID;
  map->keys[cell] = key;
  map->values[cell] = value;
}

static NameEntry *find_entry(const NameMap *map, Id first, Text name) {
  for (Id entry = first; entry != NO_ID; entry = map->entries.items[entry].same_hash)
    if (text_equal(map->entries.items[entry].name, name))
      return &map->entries.items[entry];
  return NULL;
}

Id name_map_get(const NameMap *map, Text name) {
  const NameEntry *entry = find_entry(map, number_map_get(&map->by_hash, text_hash(0, name)), name);
  return entry ? entry->value : NO_ID;
}

void name_map_set(NameMap *map, Text name, Id value) {
  uint64_t hash = text_hash(0, name);
  Id first = number_map_get(&map->by_hash, hash);
  NameEntry *entry = find_entry(map, first, name);
  if (entry) {
    entry->value = value;
    return;
  }
  number_map_set(&map->by_hash, hash, map->entries.count);
  PUSH(map->by_hash.arena, map->entries, (NameEntry){name, value, first});
}
