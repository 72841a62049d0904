// How far a function reaches above and below its anchor.
#ifndef NEXTUSE_READ_MIR_FIND_EXTENT_H
#define NEXTUSE_READ_MIR_FIND_EXTENT_H

#include "read/mir/find/finder.h"
#include "read/mir/find/region.h"

// Follows the code from where the search stands to its end, and sets `code` and `closed`.
void follow_code(Finder *finder, Region *region, Text *name);
// The lines before `anchor` that belong to its function: YAML keys, or instructions.
Lines lines_leading_to(Finder *finder, Region *region, Lines anchor, Text *name);

#endif
