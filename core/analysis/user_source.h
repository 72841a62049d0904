// Which line of the user's own source an instruction belongs to.
#ifndef NEXTUSE_ANALYSIS_USER_SOURCE_H
#define NEXTUSE_ANALYSIS_USER_SOURCE_H

#include "ir/function.h"

// Of the chain of inlined calls, the innermost place in the function's own file, which is that of the
// outermost. So library code goes to the line that calls it. Line 0 when there is none.
SourceLocation user_location(SourceLocation location);

#endif
