// The type Occupancy of wasm/api/types/budget.js.
#ifndef NEXTUSE_WRITE_JSON_OCCUPANCY_H
#define NEXTUSE_WRITE_JSON_OCCUPANCY_H

#include "analysis/verdict/occupancy.h"
#include "write/json/json.h"

void json_occupancy(Json object, const Verdict *verdict, const Occupancy *occupancy);
// Adds `cpus`: those that can be chosen.
void json_processors(Json object, const Machine *machine);

#endif
