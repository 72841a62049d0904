// Tells whether a function reads the same in two texts.
#ifndef NEXTUSE_READ_EXCERPT_DIGEST_H
#define NEXTUSE_READ_EXCERPT_DIGEST_H

#include "read/find/input.h"

// A hash of all that an analysis can learn of a function, but for its place in the text.
// `function` is NULL for one that has errors.
uint32_t function_digest(const FunctionSource *source, const Function *function);

#endif
