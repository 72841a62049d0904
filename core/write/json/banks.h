#ifndef NEXTUSE_WRITE_JSON_BANKS_H
#define NEXTUSE_WRITE_JSON_BANKS_H

#include "analysis/verdict/record.h"
#include "write/json/json.h"

const char *outcome_name(Outcome outcome);
// Gives the object, which has no node when it is null.
Json json_traffic(Json parent, const char *key, const SpillTraffic *traffic);
// Adds `banks` to the record of a CPU function, and nothing to another's.
void json_bank_records(Json record, const Verdict *verdict);

#endif
