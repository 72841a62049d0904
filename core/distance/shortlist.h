// The few furthest registers of one row after another. Ranking each row afresh would cost rows times live
// registers, where this costs only what changes.
#ifndef NEXTUSE_DISTANCE_SHORTLIST_H
#define NEXTUSE_DISTANCE_SHORTLIST_H

#include "distance/ranking.h"

typedef struct Shortlist Shortlist;

Shortlist *shortlist_new(Arena *arena, Model *model, uint32_t limit);
// What `rank_row` gives with that limit, until the next call. It is quick for the row after the last one.
const Ranking *rank_furthest(Shortlist *shortlist, Id row);

#endif
