#include "write/text/budget.h"

#include "analysis/peaks.h"
#include "write/text/cells.h"

enum { MOST_TRANSFERS_LISTED = 20 };

static void put_counts(Buffer *out, TransferCounts counts) {
  put_format(out, "%u spill store%s, %u reload%s", counts.stored, plural(counts.stored), counts.reloaded,
             plural(counts.reloaded));
  if (counts.cheap_reloaded)
    put_format(out, " (%u rematerializable)", counts.cheap_reloaded);
  put_char(out, '\n');
}

static void put_transfer(Buffer *out, const Budget *budget, const Transfer *transfer) {
  const Flow *flow = budget->model->flow;
  put_format(out, "    line %-6u depth %-2u %s ", transfer_line(flow, transfer), transfer->loop_depth,
             transfer->reload ? "reload" : "spill ");
  put_register(out, budget->function, transfer->reg, transfer->lanes);
  if (transfer->from != NO_ID) {
    put(out, ", on the edge from ");
    put_shown(out, block_name(flow, transfer->from));
    put(out, " to ");
    put_shown(out, block_name(flow, transfer->to));
  } else if (transfer->to != NO_ID) {
    put(out, ", at the start");
  }
  put(out, transfer->phi_result != NO_ID ? ", for a PHI" : "");
  put(out, transfer->cheap ? ", rematerializable\n" : "\n");
}

// A long plan is cut down to its deepest loops, where it costs most.
static void put_bank_plan(Buffer *out, const Budget *budget, const BankBudget *totals) {
  const SpillPlan *plan = &budget->plan;
  put_format(out, ", peak %u -> %u: ", totals->peak, totals->resulting_peak);
  put_counts(out, totals->all);
  if (totals->replanned)
    put(out, "    from all that is live, and in place of the compiler's own spills\n");
  uint32_t *listed = NEW_ARRAY(out->arena, uint32_t, totals->by_depth.count), room = MOST_TRANSFERS_LISTED;
  for (uint32_t depth = totals->by_depth.count; depth-- > 0;) {
    TransferCounts counts = totals->by_depth.items[depth];
    listed[depth] = MIN(room, counts.spills + counts.reloads);
    room -= listed[depth];
    if (!counts.spills && !counts.reloads)
      continue;
    put_format(out, "    at loop depth %u: ", depth);
    put_counts(out, counts);
  }
  for (uint32_t i = 0; i < plan->transfers.count; i++) {
    const Transfer *transfer = &plan->transfers.items[i];
    if (transfer->bank == totals->bank && listed[transfer->loop_depth]) {
      listed[transfer->loop_depth]--;
      put_transfer(out, budget, transfer);
    }
  }
  if (totals->all.spills + totals->all.reloads > MOST_TRANSFERS_LISTED)
    put_format(out, "    and %u more, in no deeper loops; --format json lists all\n",
               totals->all.spills + totals->all.reloads - MOST_TRANSFERS_LISTED);
}

void put_budget_section(Buffer *out, const Budget *budget, bool color) {
  const Flow *flow = budget->model->flow;
  for (uint32_t i = 0; i < budget->banks.count; i++) {
    const BankBudget *bank = &budget->banks.items[i];
    put_heading(out, color, "Budget %s=%u", bank->name, bank->budget);
    if (bank->error)
      put_format(out, " is too small: line %u needs %u by itself\n", row_line(flow, bank->least.row),
                 bank->least.need);
    else
      put_bank_plan(out, budget, bank);
  }
  if (budget->plan.transfers.count)
    put(out, "    " PLAN_NOTE "\n");
}
