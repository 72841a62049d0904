// The spills that the compiler made, and demand. wasm/api/types/real-spills.js describes the JSON.
#ifndef NEXTUSE_WRITE_JSON_REAL_SPILLS_H
#define NEXTUSE_WRITE_JSON_REAL_SPILLS_H

#include "analysis/spills/demand.h"
#include "write/json/stream.h"

void json_traffic_fields(Json object, SpillTraffic traffic);
// These add to the object that the stream has open.
void stream_real_spills(JsonStream *stream, const RealSpills *spills);
// For both of these, the bank is as demand_in takes it.
void stream_demand(JsonStream *stream, const Demand *demand, Bank bank);
void json_demand_at(Json object, const Demand *demand, Id row, Bank bank);

#endif
