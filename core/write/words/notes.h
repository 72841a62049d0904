// What a verdict takes for granted, or leaves out.
#ifndef NEXTUSE_WRITE_WORDS_NOTES_H
#define NEXTUSE_WRITE_WORDS_NOTES_H

#include "analysis/verdict/record.h"

// A sentence for each. One that cannot bear on the answer is left out.
Notes verdict_notes(Arena *arena, const Verdict *verdict);

#endif
