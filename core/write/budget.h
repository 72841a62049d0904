// What reports and summaries say about a function's budget, its occupancy and its source lines.
#ifndef NEXTUSE_WRITE_BUDGET_H
#define NEXTUSE_WRITE_BUDGET_H

#include "distance/model.h"
#include "target/machines.h"
#include "write/json/json.h"

// What the user chose. `cpu` is NULL, and `wave_size` 0, to go by the input.
typedef struct {
  bool has_budget;
  BankLimits budget;
  const char *cpu;
  uint32_t wave_size;
} BudgetOptions;

// Each of these adds or writes nothing where it does not apply. A budget that is too small for an
// instruction is diagnosed as an error.

// Adds `spills`, and their totals as `budget`, to a function of the report.
void json_spills(Json function, Model *model, const BudgetOptions *options, Diagnostics *diagnostics);
// Adds `occupancy`, when the CPU is known.
void json_occupancy(Json function, const Flow *flow, const BudgetOptions *options);

// Sections of the terminal summary. Each starts with an empty line, and is indented by two spaces.
void put_budget_section(Buffer *out, Model *model, const BudgetOptions *options, bool color,
                        Diagnostics *diagnostics);
void put_occupancy_section(Buffer *out, const Flow *flow, const BudgetOptions *options, bool color);
// What takes the bank's registers at its peak, by source line.
void put_sources_section(Buffer *out, const Flow *flow, Bank bank, bool color);

// The answers of the types SpillPlan and Occupancy. A budget that is too small is part of the answer.
void write_spill_plan(Buffer *out, Model *model, const BudgetOptions *options);
void write_occupancy(Buffer *out, const Flow *flow, const BudgetOptions *options);

#endif
