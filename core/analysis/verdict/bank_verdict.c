#include "analysis/verdict/bank_verdict.h"

#include "analysis/verdict/estimate.h"

// Adds the values that are live on both sides of the bank's worst call.
static void find_values_across(Arena *arena, const Flow *flow, BankRecord *record) {
  Id row = record->crowding.call.row;
  if (row == NO_ID)
    return;
  Arena *scratch = arena_new(arena);
  LiveCursor live = live_cursor(scratch, flow->function, &flow->rows, &flow->liveness);
  live_cursor_seek(&live, row);
  const Row *call = &flow->rows.list.items[row];
  for (Id i = call->first_access; i < call->first_access + call->access_count; i++) {
    const Access *access = &flow->rows.accesses.items[i];
    live.lanes[access->reg] = access->live_after & ~access->ended;
  }
  for (Id id = 0; id < flow->function->registers.count; id++) {
    const Register *reg = &flow->function->registers.items[id];
    if (live.lanes[id] && reg->bank == record->bank)
      PUSH(arena, record->across_call,
           (Value){id, register_weight(reg, live.lanes[id]), flow_def_row(flow, row, id)});
  }
  arena_free(scratch);
}

// What is live at a loop's first instruction is live there in any order of the loop's instructions.
static Peak find_held(const Flow *flow, const FullPressure *demand, Bank bank) {
  Peak held = {0, NO_ID};
  for (Id loop = 0; loop < flow->loops.list.count; loop++) {
    Id row = first_row_after_phis(flow, flow->loops.list.items[loop].header);
    if (row == flow->rows.list.count)
      continue;
    const RowPressure *own = &flow->pressure.of_row[row];
    uint32_t results = own->need[bank] - own->pressure[bank], all = full_pressure_at(demand, row, bank);
    raise_peak(&held, all - MIN(all, results), row);
  }
  return held;
}

// Instructions that want one particular register, and groups that must be aligned, leave gaps. So
// the allocator cannot be relied on to fill the last register, or the last group.
static Outcome forecast(const BankRecord *record) {
  const BankCrowding *crowding = &record->crowding;
  if (crowding->firm_need > record->available || crowding->call.firm_over)
    return OUTCOME_SPILLS;
  bool is_near = record->demand.need + MAX(crowding->widest, 1) > record->available;
  return is_near || crowding->call.over ? OUTCOME_TIGHT : OUTCOME_FITS;
}

// A next-use spiller's accesses, and at least a store and a reload for each register that the worst
// call has no room for.
static SpillTraffic estimate(LoadedFunction *loaded, const BankRecord *record) {
  const Flow *flow = loaded->flow;
  SpillTraffic traffic = {0};
  if (registers_over(record)) {
    Arena *scratch = arena_new(loaded->arena);
    BankLimits budget = limit_on(flow_machine(flow), record->bank, record->available);
    SpillPlan plan =
        plan_spills(scratch, loaded_model(loaded, MODEL_EXACT, &(Diagnostics){.arena = scratch}), &budget);
    for (uint32_t i = 0; i < plan.transfers.count; i++)
      count_transfer(&traffic, &plan.transfers.items[i], 1);
    arena_free(scratch);
  }
  CallCrowding call = record->crowding.call;
  uint32_t saved = 0;
  for (uint32_t i = 0, weight = 0; i < record->across_call.count && weight < call.firm_over; i++, saved++)
    weight += record->across_call.items[i].weight;
  traffic.stored = MAX(traffic.stored, saved);
  traffic.reloaded = MAX(traffic.reloaded, saved);
  if (saved && block_loop_depth(&flow->loops, flow->rows.list.items[call.row].block))
    traffic.reloaded_in_loops = MAX(traffic.reloaded_in_loops, saved);
  return traffic;
}

static BankRecord judge_bank(Arena *arena, LoadedFunction *loaded, bool counted, Bank bank,
                             BankCrowding crowding) {
  const RealSpills *spills = loaded_spills(loaded);
  BankRecord record = {.bank = bank,
                       .available = set_size(allocatable_set(&loaded->function->supply, bank)),
                       .demand = full_peak(loaded_full_pressure(loaded), bank),
                       .held = find_held(loaded->flow, loaded_full_pressure(loaded), bank),
                       .crowding = crowding};
  find_values_across(arena, spills->holders.flow, &record);
  record.traffic = counted ? spills->by_bank[bank] : estimate(loaded, &record);
  record.outcome = !counted ? forecast(&record) : has_traffic(record.traffic) ? OUTCOME_SPILLS : OUTCOME_FITS;
  return record;
}

// A bank that is over at its peak says more than one that spills only round a call.
static bool is_worse(const BankRecord *record, const BankRecord *other) {
  if (record->outcome != other->outcome)
    return record->outcome > other->outcome;
  return registers_over(record) && !registers_over(other);
}

static void add_record(BankRecords *records, BankRecord record) {
  uint32_t at = records->count++;
  for (; at && is_worse(&record, &records->items[at - 1]); at--)
    records->items[at] = records->items[at - 1];
  records->items[at] = record;
}

static Blame find_blame(const BankRecord *record, bool counted) {
  if (counted ? registers_over(record) > 0 : record->crowding.firm_need > record->available)
    return record->held.need > record->available ? BLAME_LOOP : BLAME_ORDER;
  return record->crowding.call.over ? BLAME_CALL : BLAME_ALLOCATOR;
}

static void find_doubts(const Crowding *crowding, const RealSpills *spills, Verdict *verdict) {
  const Function *function = verdict->flow->function;
  bool lacks_classes = false;
  for (Id id = 0; id < function->registers.count; id++) {
    const Register *reg = &function->registers.items[id];
    if (reg->bank != BANK_REG || verdict->flow->rows.mention_rank[id] == NO_ID)
      continue;
    lacks_classes |= reg->class_name.length == 0;
    verdict->caveats[CAVEAT_OTHER_CLASSES] |= reg->class_name.length > 0;
  }
  if (verdict->outcome != OUTCOME_SPILLS && (lacks_classes || !verdict->whole)) {
    verdict->outcome = OUTCOME_UNKNOWN;
    verdict->doubt = verdict->whole ? DOUBT_UNCLASSED : DOUBT_FRAGMENT;
  }
  verdict->caveats[CAVEAT_FRAGMENT] = !verdict->whole && verdict->outcome == OUTCOME_SPILLS;
  verdict->caveats[CAVEAT_UNSCHEDULED] = !verdict->counted && is_ssa(function) && verdict->whole;
  verdict->caveats[CAVEAT_FEATURES] =
      !function_property(function, "target-features") && !function_property(function, "target-cpu");
  verdict->caveats[CAVEAT_MASK] = crowding->assumed_mask_row != NO_ID;
  verdict->caveats[CAVEAT_PRIVATE_OR_SPILL] = spills->holders.unsure;
}

void judge_banks(Arena *arena, LoadedFunction *loaded, Verdict *verdict) {
  const Machine *machine = loaded->function->machine;
  const RealSpills *spills = loaded_spills(loaded);
  Crowding crowding = find_crowding(arena, spills->holders.flow, &loaded->function->supply);
  BankRecords *records = NEW(arena, BankRecords);
  records->flow = spills->holders.flow;
  verdict->banks = records;
  verdict->counted = verdict->own.stage != CODE_VIRTUAL;
  BankList banks = banks_by_importance(machine);
  for (uint32_t i = 0; banks.items[i] != BANK_REG; i++) {
    Bank bank = banks.items[i];
    if (full_peak(loaded_full_pressure(loaded), bank).need || has_traffic(spills->by_bank[bank]))
      add_record(records, judge_bank(arena, loaded, verdict->counted, bank, crowding.banks[bank]));
  }
  Bank general = machine_conventions(machine)->general_bank;
  if (records->count == 0)
    add_record(records, judge_bank(arena, loaded, verdict->counted, general, crowding.banks[general]));

  const BankRecord *first = &records->items[0];
  verdict->outcome = first->outcome;
  verdict->demand = first->demand.need;
  verdict->cap = (Cap){first->available, first->available, CAP_HARDWARE};
  verdict->own.demand = first->demand;
  verdict->own.held = first->held;
  verdict->own.to_scratch = spills->totals[SPILL_TO_MEMORY];
  verdict->own.spill_row = spills->worst_row;
  verdict->scratch = verdict->counted ? spills->spill_bytes : NO_ID;
  verdict->has_estimate = !verdict->counted;
  for (uint32_t i = 0; verdict->has_estimate && i < records->count; i++) {
    SpillTraffic part = records->items[i].traffic;
    verdict->estimate.stored += part.stored;
    verdict->estimate.reloaded += part.reloaded;
    verdict->estimate.stored_in_loops += part.stored_in_loops;
    verdict->estimate.reloaded_in_loops += part.reloaded_in_loops;
  }
  find_doubts(&crowding, spills, verdict);
  if (verdict->outcome == OUTCOME_SPILLS && verdict->whole)
    verdict->blame = find_blame(first, verdict->counted);
}
