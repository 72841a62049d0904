// What a verdict takes for granted or leaves out, in a sentence each.
#ifndef NEXTUSE_WRITE_WORDS_CAVEATS_H
#define NEXTUSE_WRITE_WORDS_CAVEATS_H

#include "analysis/verdict/record.h"

const char *describe_caveat(Arena *arena, const Verdict *verdict, Caveat caveat);

#endif
