// A verdict as JSON. wasm/api/types/verdict.js describes the fields.
#ifndef NEXTUSE_WRITE_JSON_VERDICT_H
#define NEXTUSE_WRITE_JSON_VERDICT_H

#include "analysis/verdict/record.h"
#include "write/json/json.h"

// The few figures of an overview's item, with those of what was compiled where a what-if stands in for it.
void json_verdict_record(Json object, const Verdict *verdict);
// The same without the latter.
void json_verdict_fields(Json object, const Verdict *verdict);
// As in `limitedBy`; NULL for one that the machine lacks.
const char *wave_limit_name(const Machine *machine, WaveLimit limit);

#endif
