// Telling the host how far a long loop is.
#ifndef NEXTUSE_SUPPORT_PROGRESS_H
#define NEXTUSE_SUPPORT_PROGRESS_H

#include "support/arena.h"

// Seldom enough that a small function says nothing, and leaves the word to the loop over functions.
enum { STEPS_PER_PROGRESS = 4096 };

static inline void tell_progress(const Arena *arena, uint32_t done, uint32_t total) {
  if (done % STEPS_PER_PROGRESS == STEPS_PER_PROGRESS - 1)
    arena_host(arena)->progress(arena_host(arena)->context, (double)done / total);
}

#endif
