// What a page needs of a function before it asks for rows. wasm/types/queries.js has the formats.
#ifndef NEXTUSE_WRITE_JSON_OUTLINE_H
#define NEXTUSE_WRITE_JSON_OUTLINE_H

#include "analysis/loaded_function.h"
#include "write/json/json.h"

// Adds `blockCount`, `rowCount`, `peaks` and `shownBanks`.
void json_function_size(Json parent, const Flow *flow);
void put_outline(Buffer *out, const LoadedFunction *loaded, const Model *model,
                 const Diagnostics *diagnostics);
// Each row's line, pressure and need, as lists.
void put_profile(Buffer *out, const Flow *flow);

#endif
