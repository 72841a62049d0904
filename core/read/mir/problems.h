// Gathers what is wrong with a function, since only its end shows whether it is a fragment.
#ifndef NEXTUSE_READ_MIR_PROBLEMS_H
#define NEXTUSE_READ_MIR_PROBLEMS_H

#include "read/mir/reader.h"

void report(Reader *reader, ProblemKind kind, Position position, const char *format, ...) PRINTF_LIKE(4);
// For a kind whose message is followed by a list of names.
void report_name(Reader *reader, ProblemKind kind, Position position, const char *message, Text name);
void refuse_beyond_limit(Reader *reader, Position position, const char *what, uint32_t limit);
// Makes the function a fragment.
void mark_partial(Reader *reader, Position position, const char *reason);
void report_elision(Reader *reader, Position position);
// Lines seem to be missing from a function that LLVM would still take. `sign` is a clause.
void report_loss(Reader *reader, Position position, const char *sign);
// Diagnoses what was reported. False when there is an error.
bool diagnose_problems(Reader *reader);

#endif
