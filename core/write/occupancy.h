// Occupancy as JSON and as terminal text.
#ifndef NEXTUSE_WRITE_OCCUPANCY_H
#define NEXTUSE_WRITE_OCCUPANCY_H

#include "flow/flow.h"
#include "write/json/json.h"

// What the user chose. `cpu` is NULL, and `wave_size` 0, to go by the input.
typedef struct {
  const char *cpu;
  uint32_t wave_size;
} OccupancyOptions;

// Adds `occupancy`, when the CPU is known.
void json_occupancy(Json function, const Flow *flow, const OccupancyOptions *options);
// A section of the summary, or nothing where it does not apply.
void put_occupancy_section(Buffer *out, const Flow *flow, const OccupancyOptions *options, bool color);
// The type Occupancy.
void write_occupancy(Buffer *out, const Flow *flow, const OccupancyOptions *options);

#endif
