// Dense ids, and arrays that grow inside an arena.
#ifndef NEXTUSE_SUPPORT_ARRAY_H
#define NEXTUSE_SUPPORT_ARRAY_H

#include "support/arena.h"

// Blocks, rows, registers and the like are known by their index in an array.
typedef uint32_t Id;
#define NO_ID UINT32_MAX

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// All zeros is an empty array.
#define ARRAY(Type)                                                                                          \
  struct {                                                                                                   \
    Type *items;                                                                                             \
    uint32_t count, capacity;                                                                                \
  }

// Growth moves the items: hold no pointer into the array across a PUSH, nor use one in its value.
#define PUSH(arena, array, ...)                                                                              \
  do {                                                                                                       \
    if ((array).count == (array).capacity)                                                                   \
      (array).items = array_grow(arena, (array).items, &(array).capacity, sizeof(*(array).items));           \
    (array).items[(array).count] = (__VA_ARGS__);                                                            \
    (array).count++;                                                                                         \
  } while (0)
#define POP(array) ((array).items[--(array).count])
#define LAST(array) ((array).items[(array).count - 1])

typedef ARRAY(Id) IdArray;

// A view of ids that something else owns.
typedef struct {
  const Id *items;
  uint32_t count;
} Ids;

void *array_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size);
// `count` ids, each NO_ID.
Id *new_ids(Arena *arena, size_t count);
// The index of the first of the rising `ids` that is at least `wanted`, or their count.
uint32_t ids_lower_bound(Ids ids, Id wanted);
// Sorts numbers upwards. Pack a key above an id to sort ids by that key.
void sort_keys(uint64_t *keys, size_t count);

// Items sorted into numbered groups; each group keeps the order of its items.
typedef struct {
  uint32_t *starts; // One more than there are groups.
  Id *members;
} Groups;

// Puts each item `i` into the group `group_of[i]`, or into none for NO_ID.
Groups group_by(Arena *arena, const Id *group_of, uint32_t item_count, uint32_t group_count);

static inline Ids group_members(Groups groups, Id group) {
  return (Ids){groups.members + groups.starts[group], groups.starts[group + 1] - groups.starts[group]};
}

#endif
