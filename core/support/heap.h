// A priority queue of ids, cheapest first, for shortest paths.
#ifndef NEXTUSE_SUPPORT_HEAP_H
#define NEXTUSE_SUPPORT_HEAP_H

#include "support/array.h"

typedef struct {
  uint64_t cost;
  Id id;
} HeapItem;

typedef ARRAY(HeapItem) Heap;

void heap_push(Arena *arena, Heap *heap, uint64_t cost, Id id);
HeapItem heap_pop(Heap *heap);

#endif
