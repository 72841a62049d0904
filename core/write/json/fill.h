// What fills the registers. wasm/api/types/fill.js has the formats.
#ifndef NEXTUSE_WRITE_JSON_FILL_H
#define NEXTUSE_WRITE_JSON_FILL_H

#include "analysis/fill/bands.h"
#include "analysis/fill/line_costs.h"
#include "analysis/fill/private_accesses.h"
#include "write/json/json.h"

// Adds `file`, `line` and `label`.
void json_source_line(Json object, SourceLocation source);
const char *fill_kind_name(FillKind kind);
// Adds `kind` and `label`.
void json_fill_kind(Json object, FillKind kind);

// These add the members of the types Fill, Bands, SourceCosts and SourceGroups.
void json_fill(Json object, const Fill *fill, bool with_values);
void json_private_lines(Json list, const Charges *charges, PrivateLines lines);
void json_bands(Json object, const Machine *machine, const Bands *bands);
void json_line_costs(Json object, const LineCosts *costs);
void json_sources(Json object, const Flow *flow, Id row, FillGroups groups);

#endif
