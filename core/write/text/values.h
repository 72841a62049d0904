// Live values, for a terminal.
#ifndef NEXTUSE_WRITE_TEXT_VALUES_H
#define NEXTUSE_WRITE_TEXT_VALUES_H

#include "analysis/values.h"
#include "support/buffer.h"

// The names of the first few, after commas.
void put_value_names(Buffer *out, const Flow *flow, const Values *values, uint32_t count);

#endif
