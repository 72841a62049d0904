// Why it is not known whether a function spills, or how much.
#ifndef NEXTUSE_WRITE_WORDS_DOUBTS_H
#define NEXTUSE_WRITE_WORDS_DOUBTS_H

#include "analysis/verdict/record.h"
#include "support/buffer.h"

const char *describe_doubt(Arena *arena, const Verdict *verdict);
// The same, with what is known all the same.
void put_unknown_outcome(Buffer *out, const Verdict *verdict);

#endif
