// The argument `max`, for register files. wasm/api/kernels/gate.js has the limits on a verdict's other
// figures.
#ifndef NEXTUSE_QUERY_MAXIMUMS_H
#define NEXTUSE_QUERY_MAXIMUMS_H

#include "query/request.h"

// Diagnoses each maximum that the walk's function is above, or cannot be held against.
void check_maximums(const Walk *walk);

#endif
