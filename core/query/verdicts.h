// For the queries whose answers hold a verdict.
#ifndef NEXTUSE_QUERY_VERDICTS_H
#define NEXTUSE_QUERY_VERDICTS_H

#include "analysis/verdict/verdict.h"
#include "query/request.h"

#define WHAT_IF_PARAMETER_ITEMS(prefix)                                                                      \
  {prefix "cpu", PARAMETER_TEXT, .example = "gfx90a"}, {prefix "wave", PARAMETER_NUMBER},                    \
      {prefix "workgroup", PARAMETER_NUMBER, .least = 1, .most = LARGEST_WORKGROUP},                         \
      {prefix "wavesPerEu", PARAMETER_NUMBER, .most = 20},                                                   \
      {prefix "lds", PARAMETER_NUMBER, .most = 1 << 24}, {                                                   \
    prefix "language", PARAMETER_CHOICE, .choices = "hip triton opencl"                                      \
  }
extern const Parameter WHAT_IF_PARAMETERS[];

// Refuses an unknown CPU, and a wave size that the CPU lacks.
WhatIf request_what_if(Request *request);
// The same from the arguments whose names start so.
WhatIf prefixed_what_if(Request *request, const char *prefix);
// Of the function that the walk is at, and valid for as long as that is.
Verdict walk_verdict(const Walk *walk, const WhatIf *what_if);

#endif
