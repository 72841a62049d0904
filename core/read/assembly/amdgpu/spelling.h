// What an assembler takes and no compiler prints: "/* */" comments, and mnemonics in capitals. Lines are
// rewritten without them, so that nothing after this needs to know of either.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_SPELLING_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_SPELLING_H

#include "read/paste/clean.h"

// The rewritten texts go in `arena`. With `reads_comments`, what stands between "/*" and "*/" stays.
void spell_plainly(Arena *arena, CleanLines *lines, bool reads_comments);

#endif
