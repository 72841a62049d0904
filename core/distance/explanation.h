// Building the explanation of a distance.
#ifndef NEXTUSE_DISTANCE_EXPLANATION_H
#define NEXTUSE_DISTANCE_EXPLANATION_H

#include "distance/model.h"

void add_part(Explanation *explanation, PartKind kind, int64_t amount, const char *label_format, ...)
    PRINTF_LIKE(4);
// A part for the blocks of the path from `first` on; nothing when there are none.
void add_blocks_passed(Explanation *explanation, const Function *function, uint32_t first, int64_t amount);

#endif
