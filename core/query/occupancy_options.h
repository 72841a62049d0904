// The arguments `cpu` and `wave`.
#ifndef NEXTUSE_QUERY_OCCUPANCY_OPTIONS_H
#define NEXTUSE_QUERY_OCCUPANCY_OPTIONS_H

#include "query/request.h"
#include "write/occupancy.h"

// Refuses an unknown CPU, and a wave size that the CPU lacks.
OccupancyOptions request_occupancy_options(Request *request);

#endif
