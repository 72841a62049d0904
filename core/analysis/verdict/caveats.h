// Which assumptions and limits bear on a verdict. One that cannot change the answer is left out.
#ifndef NEXTUSE_ANALYSIS_VERDICT_CAVEATS_H
#define NEXTUSE_ANALYSIS_VERDICT_CAVEATS_H

#include "analysis/verdict/record.h"

void find_caveats(Verdict *verdict);

#endif
