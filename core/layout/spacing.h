// Rules of the form "this lies at least so far after that", along one axis. They hold no cycle.
#ifndef NEXTUSE_LAYOUT_SPACING_H
#define NEXTUSE_LAYOUT_SPACING_H

#include "support/array.h"

// `(Spacing){.arena = arena}` has no rules.
typedef struct {
  Arena *arena;
  IdArray before, after;
  ARRAY(uint32_t) gaps;
} Spacing;

void keep_apart(Spacing *spacing, Id before, Id after, uint32_t gap);

// Gives each item the least position, from 0, that the rules allow. Then the items that `leans_on`
// marks, if it is given, move up against those after them.
int64_t *solve_spacing(const Spacing *spacing, uint32_t item_count, const bool *leans_on);

#endif
