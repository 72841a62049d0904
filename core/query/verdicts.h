// For the queries whose answers hold a verdict.
#ifndef NEXTUSE_QUERY_VERDICTS_H
#define NEXTUSE_QUERY_VERDICTS_H

#include "analysis/verdict/verdict.h"
#include "query/request.h"

#define WHAT_IF_PARAMETER_ITEMS(prefix)                                                                      \
  {prefix "cpu", PARAMETER_TEXT, .example = "gfx90a"}, {prefix "wave", PARAMETER_NUMBER},                    \
      {prefix "workgroup", PARAMETER_NUMBER, .least = 1, .most = LARGEST_WORKGROUP},                         \
      {prefix "wavesPerEu", PARAMETER_NUMBER, .most = 64},                                                   \
      {prefix "maxRegisters", PARAMETER_NUMBER, .most = 1024},                                               \
      {prefix "lds", PARAMETER_NUMBER, .most = MOST_LDS},                                                    \
      {prefix "built", PARAMETER_TEXT, .example = "lds=1024,stages=2"}, {                                    \
    prefix "language", PARAMETER_CHOICE, .choices = "hip cuda triton opencl"                                 \
  }
extern const Parameter WHAT_IF_PARAMETERS[];

// Refuses an unknown processor, and a wave size that the processor lacks.
WhatIf request_what_if(Request *request);
// The same from the arguments whose names start so.
WhatIf prefixed_what_if(Request *request, const char *prefix);
// With the estimate, for an answer about one function.
Verdict full_verdict(Request *request, Arena *arena, LoadedFunction *loaded, const WhatIf *what_if);
// The same of the function that the walk is at, and valid for as long as that is.
Verdict walk_verdict(const Walk *walk, const WhatIf *what_if);

#endif
