// Rows and explanations for a page. wasm/types/queries.js has the formats.
#ifndef NEXTUSE_WRITE_JSON_ROW_DETAILS_H
#define NEXTUSE_WRITE_JSON_ROW_DETAILS_H

#include "distance/ranking.h"
#include "write/json/json.h"

// Each writes a list of the rows from `first` up to `end`.
void put_row_texts(Buffer *out, const Flow *flow, Id first, Id end);
void put_row_details(Buffer *out, Model *model, Id first, Id end, RankingFilter filter);

void put_explanation(Buffer *out, const Model *model, const Explanation *explanation);

#endif
