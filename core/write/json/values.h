// Live values with their defs.
#ifndef NEXTUSE_WRITE_JSON_VALUES_H
#define NEXTUSE_WRITE_JSON_VALUES_H

#include "analysis/values.h"
#include "write/json/json.h"

// Adds the value to an array.
Json json_value(Json array, const Flow *flow, Value value);
// The same for one that counts in another bank than its own, as a spill slot does.
Json json_value_in(Json array, const Flow *flow, Value value, Bank bank);

#endif
