#include "analysis/plan/replan.h"

#include "analysis/spills/unspilled.h"
#include "distance/exact.h"

bool is_spilled_bank(const RealSpills *spills, Bank bank) {
  for (uint32_t i = 0; i < spills->values.count; i++)
    if (waiting_bank(flow_machine(spills->flow), spills->values.items[i].bank) == bank)
      return true;
  return false;
}

// A PHI is shown at the start of its block.
static Id compiled_row(const Unspilled *unspilled, const Flow *compiled, Id row) {
  if (row == NO_ID)
    return NO_ID;
  if (unspilled->rows.items[row] != NO_ID)
    return unspilled->rows.items[row];
  const Id *starts = compiled->rows.block_starts + unspilled->flow->rows.list.items[row].block;
  return starts[0] < starts[1] ? starts[0] : NO_ID;
}

static Id holder_of(const Unspilled *unspilled, Id reg) {
  return reg == NO_ID ? NO_ID : unspilled->holders.items[reg];
}

// The compiler's copies, stores and reloads are in no plan, and keep the figure of the row before them.
static uint32_t *compiled_needs(Arena *arena, const Unspilled *unspilled, const FullPressure *full, Bank bank,
                                const uint32_t *planned) {
  uint32_t count = full->spills->flow->rows.list.count;
  uint32_t *needs = new_ids(arena, count);
  for (Id row = 0; row < unspilled->rows.count; row++) {
    Id at = unspilled->rows.items[row];
    if (at != NO_ID)
      needs[at] = needs[at] == NO_ID ? planned[row] : MAX(needs[at], planned[row]);
  }
  for (Id row = 0; row < count; row++)
    if (needs[row] == NO_ID)
      needs[row] = MIN(row ? needs[row - 1] : 0, full_pressure_at(full, row, bank));
  return needs;
}

void replan_bank(Arena *arena, SpillPlan *plan, const FullPressure *full, Bank bank, uint32_t budget) {
  const Flow *compiled = full->spills->flow;
  Arena *scratch = arena_new(arena);
  Unspilled unspilled = unspill(scratch, full->spills);
  BankLimits limit = limit_on(flow_machine(compiled), bank, budget);
  SpillPlan anew = plan_spills(scratch, exact_model_new(scratch, unspilled.flow), &limit);
  const BankPlan *planned = &anew.banks[bank];
  plan->banks[bank] = (BankPlan){
      {planned->least.need, compiled_row(&unspilled, compiled, planned->least.row)},
      planned->need ? compiled_needs(arena, &unspilled, full, bank, planned->need) : NULL,
  };
  for (uint32_t i = 0; i < anew.transfers.count; i++) {
    Transfer transfer = anew.transfers.items[i];
    transfer.row = compiled_row(&unspilled, compiled, transfer.row);
    transfer.reg = holder_of(&unspilled, transfer.reg);
    transfer.phi_result = holder_of(&unspilled, transfer.phi_result);
    transfer.phi_operand = holder_of(&unspilled, transfer.phi_operand);
    PUSH(arena, plan->transfers, transfer);
  }
  sort_transfers(plan);
  arena_free(scratch);
}
