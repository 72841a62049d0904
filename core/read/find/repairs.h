// Tells the user of all that was repaired, assumed or skipped on the way to a function.
#ifndef NEXTUSE_READ_FIND_REPAIRS_H
#define NEXTUSE_READ_FIND_REPAIRS_H

#include "read/find/search.h"

// What holds for the text as a whole.
void diagnose_search(const Search *search, Diagnostics *diagnostics);

// Takes what a parser made and said, either of which may be nothing. Counts the lines that never
// reached it, and adds what the user must know of them. Gives NULL for a function with wrapped lines.
Function *account_for_repairs(const FunctionSource *source, Function *function, const LeftOut *left_out,
                              Diagnostics *said);

#endif
