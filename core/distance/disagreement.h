// Rows at which the models pick different furthest registers.
#ifndef NEXTUSE_DISTANCE_DISAGREEMENT_H
#define NEXTUSE_DISTANCE_DISAGREEMENT_H

#include "distance/model.h"

typedef struct {
  Id row;                   // NO_ID when there is none.
  Id furthest[MODEL_COUNT]; // NO_ID where no register has a distance.
} Disagreement;

// The first at or after the row.
Disagreement disagreement_from(Arena *arena, Model *const models[MODEL_COUNT], Id first);
// The last before the row, which may be one past the function's last.
Disagreement disagreement_before(Arena *arena, Model *const models[MODEL_COUNT], Id end);

#endif
