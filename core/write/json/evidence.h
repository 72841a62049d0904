// A verdict with its evidence, its advice and all that a view needs to show it.
#ifndef NEXTUSE_WRITE_JSON_EVIDENCE_H
#define NEXTUSE_WRITE_JSON_EVIDENCE_H

#include "analysis/verdict/record.h"
#include "write/json/json.h"

void json_verdict_with_evidence(Json object, const Verdict *verdict);

#endif
