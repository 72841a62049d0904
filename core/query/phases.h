// For the benchmark: the seconds that each phase of `llc` takes on a text that was not yet read.
#ifndef NEXTUSE_QUERY_PHASES_H
#define NEXTUSE_QUERY_PHASES_H

#include "query/request.h"
#include "llvm/print/json.h"

void time_phases(Request *request, LlvmJsonOptions options);

#endif
