// The exact model: the cheapest path to a read, by loops left and then by rows passed.
#ifndef NEXTUSE_DISTANCE_EXACT_H
#define NEXTUSE_DISTANCE_EXACT_H

#include "distance/model.h"

Model *exact_model_new(Arena *arena, const Flow *flow);

#endif
