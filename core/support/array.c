#include "support/array.h"

#include <string.h>

void *array_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size) {
  if (*capacity > UINT32_MAX / 2)
    arena_out_of_memory(arena);
  uint32_t grown = *capacity ? *capacity * 2 : 4;
  items = arena_resize(arena, items, *capacity, grown, item_size);
  *capacity = grown;
  return items;
}

Id *new_ids(Arena *arena, size_t count) {
  return memset(arena_resize(arena, NULL, 0, count, sizeof(Id)), 0xff, count * sizeof(Id));
}

uint32_t ids_lower_bound(Ids ids, Id wanted) {
  uint32_t low = 0, high = ids.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (ids.items[middle] < wanted)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// A Shell sort: qsort's call for each comparison is dear in WebAssembly, and these lists are
// mostly short or nearly in order.
void sort_keys(uint64_t *keys, size_t count) {
  size_t gap = 1;
  while (gap < count / 3)
    gap = gap * 3 + 1;
  for (; gap > 0; gap /= 3)
    for (size_t i = gap; i < count; i++) {
      uint64_t key = keys[i];
      size_t at = i;
      for (; at >= gap && keys[at - gap] > key; at -= gap)
        keys[at] = keys[at - gap];
      keys[at] = key;
    }
}

Groups group_by(Arena *arena, const Id *group_of, uint32_t item_count, uint32_t group_count) {
  uint32_t *starts = NEW_ARRAY(arena, uint32_t, (size_t)group_count + 1);
  for (Id item = 0; item < item_count; item++)
    if (group_of[item] != NO_ID)
      starts[group_of[item]]++;
  for (Id group = 1; group <= group_count; group++)
    starts[group] += starts[group - 1];
  Id *members = NEW_ARRAY(arena, Id, starts[group_count]);
  for (Id item = item_count; item-- > 0;)
    if (group_of[item] != NO_ID)
      members[--starts[group_of[item]]] = item;
  return (Groups){starts, members};
}
