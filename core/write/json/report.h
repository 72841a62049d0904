// One function of the report. wasm/report.schema.json is its format.
#ifndef NEXTUSE_WRITE_JSON_REPORT_H
#define NEXTUSE_WRITE_JSON_REPORT_H

#include "write/budget.h"

void put_report_function(Buffer *out, Model *model, const BudgetOptions *options, Diagnostics *diagnostics);

#endif
