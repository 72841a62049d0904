// Live values with their defs, as JSON and as terminal text.
#ifndef NEXTUSE_WRITE_VALUES_H
#define NEXTUSE_WRITE_VALUES_H

#include "analysis/values.h"
#include "write/json/json.h"

// Adds the value to an array.
Json json_value(Json array, const Flow *flow, Value value);
// Adds the members of the type SourceGroups.
void json_sources(Json object, const Flow *flow, Id row);

// Starts a section, and leaves its first line open.
void put_heading(Buffer *out, bool color, const char *format, ...) PRINTF_LIKE(3);
// The names of the first few, after commas.
void put_value_names(Buffer *out, const Flow *flow, const Values *values, uint32_t count);

static inline const char *plural(uint32_t count) {
  return count == 1 ? "" : "s";
}

static inline uint32_t row_line(const Flow *flow, Id row) {
  return row == NO_ID ? NO_ID : flow_row_instruction(flow, row)->place.line;
}

#endif
