// Callbacks for a host that does not care.
#ifndef NEXTUSE_TESTS_QUIET_HOST_H
#define NEXTUSE_TESTS_QUIET_HOST_H

#include "nextuse.h"

static inline void ignore_progress(void *context, double done) {
  (void)context;
  (void)done;
}

// With it, answers that hold timings are the same on every run.
static inline double stopped_clock(void *context, NuClock clock) {
  (void)context;
  (void)clock;
  return 0;
}

#endif
