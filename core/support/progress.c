#include "support/progress.h"

#include "support/array.h"

// Some milliseconds of work. A small function takes less, and leaves the word to the loop over functions.
enum { STEPS_BETWEEN_CALLS = 1 << 18 };

static void tell_host(const Arena *arena) {
  Progress *progress = arena_progress(arena);
  progress->steps = 0;
  arena_host(arena)->progress(arena_host(arena)->context, progress->done);
}

void reset_progress(const Arena *arena) {
  *arena_progress(arena) = (Progress){.function_share = 1};
}

void progress_to_function(const Arena *arena, uint32_t index, uint32_t count) {
  Progress *progress = arena_progress(arena);
  progress->function_start = (double)index / count;
  progress->function_share = 1.0 / count;
  progress->done = MAX(progress->done, progress->function_start);
  tell_host(arena);
}

void progress_to(const Arena *arena, Phase phase, uint32_t done, uint32_t total) {
  static const double starts[PHASE_COUNT + 1] = {0, 0.1, 0.2, 0.4, 1};
  Progress *progress = arena_progress(arena);
  double of_function = starts[phase] + (starts[phase + 1] - starts[phase]) * done / total;
  // A phase may come round again, as for a callee or for the other side of a comparison.
  progress->done = MAX(progress->done, progress->function_start + progress->function_share * of_function);
  count_steps(arena, STEPS_PER_ITEM);
}

void count_steps(const Arena *arena, uint32_t steps) {
  Progress *progress = arena_progress(arena);
  progress->steps += steps;
  if (progress->steps >= STEPS_BETWEEN_CALLS)
    tell_host(arena);
}
