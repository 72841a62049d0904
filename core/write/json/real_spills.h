// The spills that the compiler made, and demand. wasm/api/types/real-spills.js describes the JSON.
#ifndef NEXTUSE_WRITE_JSON_REAL_SPILLS_H
#define NEXTUSE_WRITE_JSON_REAL_SPILLS_H

#include "analysis/fill/fill.h"
#include "write/json/stream.h"

void json_traffic_fields(Json object, SpillTraffic traffic);
// These add to the object that the stream has open.
void stream_real_spills(JsonStream *stream, const Charges *charges);
// For both of these, the bank is as demand_in takes it.
void stream_full_pressure(JsonStream *stream, const FullPressure *full, Bank bank);
void json_live_values(Json object, const Charges *charges, Id row, Bank bank);

#endif
