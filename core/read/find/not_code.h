// Says what a text is when no function was found in it, and how to get one from there.
#ifndef NEXTUSE_READ_FIND_NOT_CODE_H
#define NEXTUSE_READ_FIND_NOT_CODE_H

#include "read/paste/source.h"

void diagnose_not_code(Arena *arena, const Source *source, Diagnostics *diagnostics);

#endif
