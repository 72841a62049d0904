// Finds where each function's code lies among lines of SASS.
#ifndef NEXTUSE_READ_ASSEMBLY_SASS_LISTING_H
#define NEXTUSE_READ_ASSEMBLY_SASS_LISTING_H

#include "read/paste/clean.h"

typedef struct {
  Text name, target; // Either may be empty.
  Position position;
  CleanLines lines; // After its heading.
  uint32_t last_line;
  uint32_t registers; // NO_ID unless its heading says, as it does before sm_90.
  uint32_t is_kernel; // 1, 0 or NO_ID.
} SassBody;

typedef struct {
  ARRAY(SassBody) bodies;
  Text target; // The latest that was named.
} SassListing;

void add_to_listing(Arena *arena, SassListing *listing, CleanLines lines);

#endif
