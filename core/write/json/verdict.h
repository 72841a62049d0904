// The types of wasm/api/types/verdict.js.
#ifndef NEXTUSE_WRITE_JSON_VERDICT_H
#define NEXTUSE_WRITE_JSON_VERDICT_H

#include "analysis/verdict/record.h"
#include "write/json/json.h"

// Each adds the members of its type to the object.
void json_verdict_record(Json object, const Verdict *verdict);
void json_verdict_evidence(Json object, const Verdict *verdict);

#endif
