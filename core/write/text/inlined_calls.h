// What is defined in the calls that were inlined below a line of the user's source.
#ifndef NEXTUSE_WRITE_TEXT_INLINED_CALLS_H
#define NEXTUSE_WRITE_TEXT_INLINED_CALLS_H

#include "analysis/fill/fill.h"
#include "support/buffer.h"

// One line that says how to open it, if much of the peak is below this place; else nothing.
void put_inlined_hint(Buffer *out, const Fill *fill, SourceLocation place);
// The tree below each line of the peak that `wanted` names, such as "sort.hip:12". Gives how many there are.
uint32_t put_opened_lines(Buffer *out, const Fill *fill, Text wanted, bool color);

#endif
