// Pieces of JSON that the report and the row-by-row queries share.
#ifndef NEXTUSE_WRITE_JSON_FACTS_H
#define NEXTUSE_WRITE_JSON_FACTS_H

#include "distance/model.h"
#include "write/json/json.h"

// Adds `diagnostics`, and gives that list.
Json json_diagnostics(Json parent, const Diagnostics *diagnostics);
void json_block_name(Json parent, const char *key, const Function *function, Id block);
void json_bank_list(Json parent, const char *key, const Machine *machine, BankList banks);
// An object with a member for each bank that the function has.
void json_by_bank(Json parent, const char *key, const Flow *flow, const uint32_t counts[BANK_COUNT]);
void json_peaks(Json parent, const Flow *flow);
// Adds `file` and `line`, which are null for line 0.
void json_position(Json object, SourceLocation source);
// Adds `line`, `text` and, if it has one, `source`.
void json_row_text(Json parent, const Flow *flow, Id row);
// Adds `pressure` and `need`.
void json_row_pressure(Json parent, const Flow *flow, Id row);
// Adds `distance`, and `exits` or `reason` where they apply.
void json_distance(Json parent, const Model *model, const NextUse *next_use);
void json_lanes(Json parent, const char *key, const Register *reg, Lanes lanes);

#endif
