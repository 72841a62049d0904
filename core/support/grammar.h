// Numbers with their nouns.
#ifndef NEXTUSE_SUPPORT_GRAMMAR_H
#define NEXTUSE_SUPPORT_GRAMMAR_H

#include "support/buffer.h"

static inline const char *plural(uint32_t count) {
  return count == 1 ? "" : "s";
}

// "1 block", "2 blocks".
static inline void put_counted(Buffer *out, uint32_t count, const char *noun) {
  put_format(out, "%u %s%s", count, noun, plural(count));
}

#endif
