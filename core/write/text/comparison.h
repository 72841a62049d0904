// What `nextuse diff` prints about one function.
#ifndef NEXTUSE_WRITE_TEXT_COMPARISON_H
#define NEXTUSE_WRITE_TEXT_COMPARISON_H

#include "analysis/compare/difference.h"
#include "support/buffer.h"

void put_difference(Buffer *out, const FunctionDifference *difference, bool color);

#endif
