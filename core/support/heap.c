#include "support/heap.h"

void heap_push(Arena *arena, Heap *heap, uint64_t cost, Id id) {
  HeapItem added = {cost, id};
  uint32_t at = heap->count;
  PUSH(arena, *heap, added);
  for (; at > 0 && heap->items[(at - 1) / 2].cost > cost; at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = added;
}

HeapItem heap_pop(Heap *heap) {
  HeapItem cheapest = heap->items[0], moved = POP(*heap);
  uint32_t at = 0;
  for (uint32_t child = 1; child < heap->count; child = at * 2 + 1) {
    if (child + 1 < heap->count && heap->items[child + 1].cost < heap->items[child].cost)
      child++;
    if (heap->items[child].cost >= moved.cost)
      break;
    heap->items[at] = heap->items[child];
    at = child;
  }
  heap->items[at] = moved;
  return cheapest;
}
