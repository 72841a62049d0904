// The sentences of a verdict on a CPU function.
#ifndef NEXTUSE_WRITE_WORDS_BANKS_H
#define NEXTUSE_WRITE_WORDS_BANKS_H

#include "analysis/verdict/record.h"
#include "support/buffer.h"

// The outcome must be known.
void put_bank_outcome(Buffer *out, const Verdict *verdict);
// These two write nothing where there is nothing to say.
void put_bank_fault(Buffer *out, const Verdict *verdict);
void put_bank_advice(Buffer *out, const Verdict *verdict);
// "8 are live across the call of visit at line 12, which keeps 6"
void put_call_crowding(Buffer *out, const Verdict *verdict, const BankRecord *record);

// Whether it is a call, and not the peak, that makes the first bank spill or come near it.
bool is_about_call(const Verdict *verdict);

#endif
