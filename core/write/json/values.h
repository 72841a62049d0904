// Live values with their defs.
#ifndef NEXTUSE_WRITE_JSON_VALUES_H
#define NEXTUSE_WRITE_JSON_VALUES_H

#include "analysis/values.h"
#include "write/json/json.h"

// Adds the value to an array.
Json json_value(Json array, const Flow *flow, Value value);
// Adds the members of the type SourceGroups.
void json_sources(Json object, const Flow *flow, Id row);

#endif
