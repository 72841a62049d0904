#include "analysis/plan/budget.h"

#include "analysis/peaks.h"
#include "analysis/plan/replan.h"

static void count(TransferCounts *counts, const Transfer *transfer, uint32_t size) {
  counts->spills += !transfer->reload;
  counts->reloads += transfer->reload;
  counts->cheap_reloads += transfer->reload && transfer->cheap;
  *(transfer->reload ? &counts->reloaded : &counts->stored) += size;
  counts->cheap_reloaded += transfer->reload && transfer->cheap ? size : 0;
}

static void add_up(Arena *arena, BankBudget *totals, const Budget *budget, const FullPressure *full) {
  const Flow *flow = budget->model->flow;
  const SpillPlan *plan = &budget->plan;
  const BankPlan *bank_plan = &plan->banks[totals->bank];
  totals->least = bank_plan->least;
  totals->replanned = is_spilled_bank(full->spills, totals->bank);
  totals->peak =
      (totals->replanned ? full_peak(full, totals->bank) : flow->pressure.peaks[totals->bank]).need;
  totals->resulting_peak = bank_plan->need ? 0 : totals->peak;
  for (Id row = 0; bank_plan->need && row < flow->rows.list.count; row++)
    totals->resulting_peak = MAX(totals->resulting_peak, bank_plan->need[row]);
  for (uint32_t i = 0; i < plan->transfers.count; i++) {
    const Transfer *transfer = &plan->transfers.items[i];
    if (transfer->bank != totals->bank)
      continue;
    while (totals->by_depth.count <= transfer->loop_depth)
      PUSH(arena, totals->by_depth, (TransferCounts){0});
    const Register *reg = &budget->function->registers.items[transfer->reg];
    uint32_t size = has_waves(flow_machine(flow)) ? register_weight(reg, transfer->lanes) : 1;
    count(&totals->all, transfer, size);
    count(&totals->by_depth.items[transfer->loop_depth], transfer, size);
  }
}

static void check(Arena *arena, BankBudget *item, const Flow *flow, Diagnostics *diagnostics) {
  if (item->bank == NO_ID || !flow->pressure.has_bank[item->bank])
    diagnose(diagnostics, NU_WARNING, flow->function->position,
             "the budget for %s does nothing, since this function has no such register file; give one for %s",
             item->name, bank_name(flow_machine(flow), leading_bank(flow)));
  if (item->budget >= item->least.need)
    return;
  const Instruction *instruction = flow_row_instruction(flow, item->least.row);
  item->error = format_string(arena, "the budget %s=%u is too small: %.*s on line %u needs %u by itself",
                              item->name, item->budget, TEXT_ARGS(instruction->opcode),
                              instruction->position.line, item->least.need);
  diagnose(diagnostics, NU_ERROR, instruction->position, "%s", item->error);
}

static SpillPlan plan_banks(Arena *arena, Model *model, const FullPressure *full, const BankLimits *limits) {
  const Machine *machine = flow_machine(model->flow);
  BankLimits unspilled = *limits;
  for (Id name = 0; name < BANK_NAME_COUNT; name++)
    if (is_spilled_bank(full->spills, find_bank(machine, text_of(BANK_NAMES[name]))))
      unspilled.by_name[name] = NO_ID;
  SpillPlan plan = plan_spills(arena, model, &unspilled);
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    uint32_t budget = bank_budget(limits, machine, bank);
    if (budget != NO_ID && is_spilled_bank(full->spills, bank))
      replan_bank(arena, &plan, full, bank, budget);
  }
  return plan;
}

Budget *apply_budget(Arena *arena, LoadedFunction *loaded, Model *model, const BankLimits *limits,
                     Diagnostics *diagnostics) {
  const Flow *flow = model->flow;
  Budget *budget = NEW(arena, Budget);
  const FullPressure *full = loaded_full_pressure(loaded);
  const Flow *with_slots = full->spills->moves.count ? full->spills->holders.flow : flow;
  *budget = (Budget){model, with_slots->function, plan_banks(arena, model, full, limits)};
  for (Id name = 0; name < BANK_NAME_COUNT; name++) {
    if (limits->by_name[name] == NO_ID)
      continue;
    BankBudget item = {.name = BANK_NAMES[name],
                       .bank = find_bank(flow_machine(flow), text_of(BANK_NAMES[name])),
                       .budget = limits->by_name[name],
                       .least = {0, NO_ID}};
    if (item.bank != NO_ID)
      add_up(arena, &item, budget, full);
    check(arena, &item, flow, diagnostics);
    PUSH(arena, budget->banks, item);
  }
  return budget;
}

uint32_t transfer_line(const Flow *flow, const Transfer *transfer) {
  return transfer->row == NO_ID ? flow->function->blocks.items[transfer->block].position.line
                                : row_line(flow, transfer->row);
}
