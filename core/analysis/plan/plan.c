#include "analysis/plan/simulation.h"

#include <stdlib.h>

// A PHI at the start of its block needs no register, since its result can arrive in memory.
static Peak least_budget(const Flow *flow, Bank bank) {
  Peak least = {0, NO_ID};
  bool among_phis = false;
  for (Id index = 0; index < flow->rows.list.count; index++) {
    const Row *row = &flow->rows.list.items[index];
    among_phis |= index == flow->rows.block_starts[row->block];
    among_phis &= flow_row_instruction(flow, index)->phi;
    uint32_t operands = 0, results = 0;
    for (uint32_t i = 0; i < row->access_count; i++) {
      const Access *access = &flow->rows.accesses.items[row->first_access + i];
      const Register *reg = &flow->function->registers.items[access->reg];
      if (!needs_register(flow, access, bank))
        continue;
      operands += register_halves(reg, access->live_before | access->early_clobber);
      results += access->written ? register_halves(reg, access->live_after | access->written) : 0;
    }
    uint32_t need = registers_for_halves(MAX(operands, results));
    if (need > least.need && !among_phis)
      least = (Peak){need, index};
  }
  return least;
}

static void simulate(Arena *plan_arena, SpillPlan *plan, Model *model, Bank bank, uint32_t budget) {
  const Flow *flow = model->flow;
  const Function *function = flow->function;
  Arena *arena = arena_new(plan_arena);
  Id exit_count = flow->liveness.starts[function->blocks.count];
  Simulation sim = {
      .arena = arena,
      .plan_arena = plan_arena,
      .plan = plan,
      .flow = flow,
      .bank = bank,
      .budget = 2 * budget,
      .exit_states = new_ids(arena, (size_t)exit_count + 1),
      .outside_exit = exit_count,
      .taken_at_step = NEW_ARRAY(arena, uint32_t, 2 * (size_t)flow->rows.list.count),
      .ranked_block = NO_ID,
      .held = NEW_ARRAY(arena, Held, function->registers.count),
      .next_rows = NEW_ARRAY(arena, Id, flow->rows.accesses.count),
      .live = live_cursor(arena, function, &flow->rows, &flow->liveness),
      .ranking = ranking_new(arena, model),
  };
  sim.exit_states[sim.outside_exit] = IN_REGISTER;
  for (Home home = 0; home < HOME_COUNT; home++)
    PUSH(arena, sim.arrivals, (Arrival){.home = home});
  survey_loops(&sim);
  uint32_t first_transfer = plan->transfers.count;

  for (uint32_t i = 0; i < flow->order.reverse_postorder.count; i++)
    run_block(&sim, flow->order.reverse_postorder.items[i]);
  for (Id block = 0; block < function->blocks.count; block++)
    if (!is_reachable(&flow->order, block))
      run_block(&sim, block);
  settle_edges(&sim);
  for (uint32_t i = first_transfer; i < plan->transfers.count; i++)
    plan->transfers.items[i].bank = bank;

  for (size_t row = 0; row < flow->rows.list.count; row++)
    plan->banks[bank].need[row] =
        registers_for_halves(MAX(sim.taken_at_step[2 * row], sim.taken_at_step[2 * row + 1]));
  arena_free(arena);
}

// Each of its lanes has one def, and that makes a constant.
static bool is_cheap(const Flow *flow, Id reg) {
  Ids accesses = group_members(flow->rows.accesses_by_register, reg);
  Lanes written = 0;
  for (uint32_t i = 0; i < accesses.count; i++) {
    const Access *access = &flow->rows.accesses.items[accesses.items[i]];
    if (access->written && ((written & access->written) ||
                            !(flow_row_instruction(flow, access->row)->kinds & INSTRUCTION_CONSTANT)))
      return false;
    written |= access->written;
  }
  // A physical register may also hold an argument.
  return written && !flow->function->registers.items[reg].physical;
}

static void mark_cheap(Arena *arena, SpillPlan *plan, const Flow *flow) {
  Id *cheap = new_ids(arena, flow->function->registers.count);
  for (uint32_t i = 0; i < plan->transfers.count; i++) {
    Transfer *transfer = &plan->transfers.items[i];
    if (cheap[transfer->reg] == NO_ID)
      cheap[transfer->reg] = is_cheap(flow, transfer->reg);
    transfer->cheap = cheap[transfer->reg];
  }
}

// Within a block: the edges that enter it, its rows, and the edges that leave it.
static uint32_t position_in_block(const Transfer *transfer) {
  if (transfer->to == NO_ID)
    return transfer->row + 1;
  return transfer->block == transfer->from ? NO_ID : 0;
}

static int compare_transfers(const void *left, const void *right) {
  const Transfer *a = left, *b = right;
  const uint32_t keys[][2] = {{a->block, b->block},   {position_in_block(a), position_in_block(b)},
                              {a->from, b->from},     {a->to, b->to},
                              {a->reload, b->reload}, {a->phi_result + 1, b->phi_result + 1},
                              {a->reg, b->reg}};
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? -1 : 1;
  return 0;
}

void sort_transfers(SpillPlan *plan) {
  if (plan->transfers.count)
    qsort(plan->transfers.items, plan->transfers.count, sizeof(Transfer), compare_transfers);
}

SpillPlan plan_spills(Arena *arena, Model *model, const BankLimits *limits) {
  const Flow *flow = model->flow;
  SpillPlan plan = {0};
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    BankPlan *bank_plan = &plan.banks[bank];
    uint32_t budget = bank_budget(limits, flow_machine(flow), bank);
    if (budget == NO_ID)
      continue;
    bank_plan->least = least_budget(flow, bank);
    if (budget < bank_plan->least.need)
      continue;
    bank_plan->need = NEW_ARRAY(arena, uint32_t, flow->rows.list.count);
    for (Id row = 0; row < flow->rows.list.count; row++)
      bank_plan->need[row] = flow->pressure.of_row[row].need[bank];
    if (budget < flow->pressure.peaks[bank].need)
      simulate(arena, &plan, model, bank, budget);
  }
  mark_cheap(arena, &plan, flow);
  sort_transfers(&plan);
  return plan;
}
