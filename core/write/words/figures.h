// A verdict's figures, as parts of sentences.
#ifndef NEXTUSE_WRITE_WORDS_FIGURES_H
#define NEXTUSE_WRITE_WORDS_FIGURES_H

#include "analysis/verdict/record.h"
#include "support/buffer.h"

// "vector register"
const char *registers_of(const Verdict *verdict, const FileVerdict *file);
// Where spills go: "scratch", "the stack".
const char *memory_of(const Verdict *verdict);
// "pressure peaks at 392 vector registers in a loop"
void put_pressure(Buffer *out, const Verdict *verdict);
// The same, and ", 136 over the limit of 256".
void put_pressure_and_limit(Buffer *out, const Verdict *verdict);
// "7 are live across the call of visit at line 12, which keeps 6", with the file's name if it is `named`.
void put_call_pressure(Buffer *out, const Verdict *verdict, const FileVerdict *file, bool named);
// "93 spill stores (38 in loops) and 115 reloads (83 in loops)"
void put_spill_counts(Buffer *out, SpillTraffic traffic);

#endif
