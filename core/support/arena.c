#include "support/arena.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, SHARED_CHUNK_SIZE = 32 * 1024 };

// From this size on, an allocation has a chunk to itself and can grow in place. Checking builds
// do that for every one, so that a sanitizer sees its bounds.
#ifdef NEXTUSE_SEPARATE_ALLOCATIONS
static const size_t OWN_CHUNK_SIZE = 1;
#else
static const size_t OWN_CHUNK_SIZE = 4096;
#endif

typedef struct Chunk {
  struct Chunk *previous, *next;
  _Alignas(ALIGNMENT) char bytes[];
} Chunk;

typedef struct Cleanup {
  struct Cleanup *next;
  void (*run)(void *);
  void *subject;
} Cleanup;

struct Arena {
  const NuHost *host;
  Progress *progress; // The root's own.
  Progress own_progress;
  Arena *parent, *first_child, *previous_sibling, *next_sibling;
  Cleanup *cleanups;
  Chunk *chunks;
  Chunk *shared; // The chunk that small allocations are cut from.
  size_t shared_used;
};

Arena *arena_new_root(const NuHost *host) {
  Arena *arena = malloc(sizeof(Arena));
  if (arena)
    *arena = (Arena){.host = host, .progress = &arena->own_progress};
  return arena;
}

Arena *arena_new(Arena *parent) {
  Arena *arena = arena_new_root(parent->host);
  if (!arena)
    arena_out_of_memory(parent);
  arena->progress = parent->progress;
  arena->parent = parent;
  arena->next_sibling = parent->first_child;
  if (parent->first_child)
    parent->first_child->previous_sibling = arena;
  parent->first_child = arena;
  return arena;
}

// Recurses on the nesting of arenas, which the code fixes and the input does not.
static void release_contents(Arena *arena, const Chunk *kept) {
  for (Cleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->next)
    cleanup->run(cleanup->subject);
  for (Arena *child = arena->first_child, *next; child; child = next) {
    next = child->next_sibling;
    release_contents(child, NULL);
    free(child);
  }
  for (Chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
    next = chunk->next;
    if (chunk != kept)
      free(chunk);
  }
}

void arena_clear(Arena *arena) {
  // Writers clear an arena for every row, so one chunk is kept for the next.
  release_contents(arena, arena->shared);
  arena->cleanups = NULL;
  arena->first_child = NULL;
  arena->chunks = arena->shared;
  arena->shared_used = 0;
  if (arena->shared)
    arena->shared->previous = arena->shared->next = NULL;
}

void arena_free(Arena *arena) {
  release_contents(arena, NULL);
  if (arena->next_sibling)
    arena->next_sibling->previous_sibling = arena->previous_sibling;
  if (arena->previous_sibling)
    arena->previous_sibling->next_sibling = arena->next_sibling;
  else if (arena->parent)
    arena->parent->first_child = arena->next_sibling;
  free(arena);
}

void arena_defer(Arena *arena, void (*cleanup)(void *), void *subject) {
  Cleanup *added = NEW(arena, Cleanup);
  *added = (Cleanup){arena->cleanups, cleanup, subject};
  arena->cleanups = added;
}

const NuHost *arena_host(const Arena *arena) {
  return arena->host;
}

Progress *arena_progress(const Arena *arena) {
  return arena->progress;
}

_Noreturn void arena_out_of_memory(const Arena *arena) {
  arena->host->out_of_memory(arena->host->context);
  abort();
}

static size_t size_of(const Arena *arena, size_t count, size_t item_size) {
  size_t size;
  if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
    arena_out_of_memory(arena);
  return size ? size : 1;
}

static Chunk *add_chunk(Arena *arena, size_t size) {
  Chunk *chunk = malloc(sizeof(Chunk) + size);
  if (!chunk)
    arena_out_of_memory(arena);
  chunk->previous = NULL;
  chunk->next = arena->chunks;
  if (chunk->next)
    chunk->next->previous = chunk;
  arena->chunks = chunk;
  return chunk;
}

static void *take(Arena *arena, size_t size) {
  if (size >= OWN_CHUNK_SIZE)
    return add_chunk(arena, size)->bytes;
  size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  if (!arena->shared || arena->shared_used + size > SHARED_CHUNK_SIZE) {
    arena->shared = add_chunk(arena, SHARED_CHUNK_SIZE);
    arena->shared_used = 0;
  }
  arena->shared_used += size;
  return arena->shared->bytes + arena->shared_used - size;
}

void *arena_allocate(Arena *arena, size_t count, size_t item_size) {
  size_t size = size_of(arena, count, item_size);
  return memset(take(arena, size), 0, size);
}

void *arena_resize(Arena *arena, void *items, size_t old_count, size_t new_count, size_t item_size) {
  size_t old_size = old_count * item_size, new_size = size_of(arena, new_count, item_size);
  if (old_size < OWN_CHUNK_SIZE || new_size < OWN_CHUNK_SIZE) {
    void *moved = take(arena, new_size);
    return old_size ? memcpy(moved, items, old_size < new_size ? old_size : new_size) : moved;
  }
  Chunk *chunk = realloc((char *)items - offsetof(Chunk, bytes), sizeof(Chunk) + new_size);
  if (!chunk)
    arena_out_of_memory(arena);
  if (chunk->next)
    chunk->next->previous = chunk;
  if (chunk->previous)
    chunk->previous->next = chunk;
  else
    arena->chunks = chunk;
  return chunk->bytes;
}
