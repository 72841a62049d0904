// Levers in the words of the kernel's language.
#ifndef NEXTUSE_WRITE_WORDS_LEVERS_H
#define NEXTUSE_WRITE_WORDS_LEVERS_H

#include "analysis/verdict/record.h"
#include "support/buffer.h"

// What sets the limit that the pressure is held against: "num_warps=8". False, with nothing written, where
// the input does not show that.
bool put_limit_cause(Buffer *out, const Verdict *verdict);
// "set waves_per_eu=2, which raises the limit to 256"
void put_try(Buffer *out, const Verdict *verdict, const Try *try);
// All of the verdict's advice as a sentence, if it has any.
void put_advice(Buffer *out, const Verdict *verdict);

#endif
