// What to change, in the words of the language that the kernel was written in.
#ifndef NEXTUSE_WRITE_WORDS_ADVICE_H
#define NEXTUSE_WRITE_WORDS_ADVICE_H

#include "analysis/verdict/record.h"

// One sentence. The verdict has advice.
void put_advice(Buffer *out, const Verdict *verdict);

#endif
