// Pools of memory that are freed at once. Allocation never fails: the host is told instead.
#ifndef NEXTUSE_SUPPORT_ARENA_H
#define NEXTUSE_SUPPORT_ARENA_H

#include "nextuse.h"

typedef struct Arena Arena;

// How far the request at hand is. A tree of arenas has one, which support/progress.h keeps up.
typedef struct {
  double done, function_start, function_share;
  uint64_t steps; // Since the host was last told.
} Progress;

// Gives NULL when there is no memory.
Arena *arena_new_root(const NuHost *host);
// A child is freed with its parent at the latest, so an abandoned call leaks nothing.
Arena *arena_new(Arena *parent);
void arena_free(Arena *arena);
// Frees all that is in the arena, and keeps the arena.
void arena_clear(Arena *arena);
// Runs `cleanup` when the arena is cleared or freed, for memory that a library holds.
void arena_defer(Arena *arena, void (*cleanup)(void *), void *subject);
const NuHost *arena_host(const Arena *arena);
Progress *arena_progress(const Arena *arena);
_Noreturn void arena_out_of_memory(const Arena *arena);

// Zeroed memory for `count` items; never NULL.
void *arena_allocate(Arena *arena, size_t count, size_t item_size);
// Moves or extends an allocation of this arena. The added part is not zeroed.
void *arena_resize(Arena *arena, void *items, size_t old_count, size_t new_count, size_t item_size);

#define NEW(arena, Type) ((Type *)arena_allocate(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, count, sizeof(Type)))

#endif
