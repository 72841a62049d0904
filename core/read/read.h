// From a text as pasted to functions. Finding them is quick, and each is parsed only when asked
// for, so a log with hundreds of dumps opens at once.
//
// paste/ repairs what pasting did to the text, find/ has what the search for functions needs in any
// language, and each language's folder has its parser and its own part of the search.
#ifndef NEXTUSE_READ_READ_H
#define NEXTUSE_READ_READ_H

#include "read/find/input.h"

// Finds the functions. When there are none, an error says what the text is instead.
// The text has a zero byte after it, and must outlive all that is read from it.
Input *read_input(Arena *arena, Text text, Diagnostics *diagnostics);

// Parses one function. Gives NULL after diagnosing an error.
Function *read_function(Arena *arena, const FunctionSource *source, ReadOptions options,
                        Diagnostics *diagnostics);

#endif
