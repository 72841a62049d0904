#include "analysis/spills/full_pressure.h"

// Follows, through a block, how much of each value is in registers and how much in cells.
typedef struct {
  const RealSpills *spills;
  const Flow *flow;                  // With the cells.
  Id *held;                          // For each holder, its value.
  uint32_t *weight;                  // For each holder, how much of it is counted below.
  uint32_t *in_registers, *in_cells; // For each value.
  uint32_t waiting[BANK_COUNT];      // What is in cells beyond what is in registers.
  uint32_t for_caller[BANK_COUNT];   // Registers that only keep a value of the caller's.
} Holdings;

static Holdings holdings_new(Arena *arena, const RealSpills *spills) {
  const Flow *flow = spills->holders.flow;
  return (Holdings){spills,
                    flow,
                    new_ids(arena, flow->function->registers.count),
                    NEW_ARRAY(arena, uint32_t, flow->function->registers.count),
                    NEW_ARRAY(arena, uint32_t, spills->tracing->value_count),
                    NEW_ARRAY(arena, uint32_t, spills->tracing->value_count)};
}

static uint32_t only_in_cells(const Holdings *holdings, Id value) {
  return holdings->in_cells[value] - MIN(holdings->in_cells[value], holdings->in_registers[value]);
}

static void set_live(Holdings *holdings, Id holder, Lanes lanes) {
  Id value = holdings->held[holder];
  if (value == NO_ID)
    return;
  const Register *reg = &holdings->flow->function->registers.items[holder];
  uint32_t weight = register_weight(reg, lanes);
  if (is_callers_value(holdings->spills, value)) {
    weight = is_cell(&holdings->spills->holders, holder) ? 0 : weight;
    holdings->for_caller[reg->bank] += weight - holdings->weight[holder];
    holdings->weight[holder] = weight;
    return;
  }
  uint32_t before = only_in_cells(holdings, value);
  (is_cell(&holdings->spills->holders, holder) ? holdings->in_cells : holdings->in_registers)[value] +=
      weight - holdings->weight[holder];
  holdings->weight[holder] = weight;
  if (only_in_cells(holdings, value) != before)
    holdings->waiting[value_bank(holdings->spills->tracing, value)] +=
        only_in_cells(holdings, value) - before;
}

static void enter_block(Holdings *holdings, Id block) {
  const Tracing *tracing = holdings->spills->tracing;
  for (Id i = tracing->entry_starts[block]; i < tracing->entry_starts[block + 1]; i++) {
    const LiveIn *entry = &tracing->entries.items[i];
    holdings->held[entry->holder] = entry->value;
    set_live(holdings, entry->holder, entry->lanes);
  }
}

static void leave_block(Holdings *holdings, Id block) {
  const Liveness *liveness = &holdings->flow->liveness;
  for (Id i = liveness->starts[block]; i < liveness->starts[block + 1]; i++)
    set_live(holdings, liveness->registers[i], 0);
}

static void pass_row(Holdings *holdings, Id id) {
  const Flow *flow = holdings->flow;
  const Function *function = flow->function;
  const Row *row = &flow->rows.list.items[id];
  const Access *accesses = &flow->rows.accesses.items[row->first_access];
  for (uint32_t i = 0; i < row->access_count; i++)
    set_live(holdings, accesses[i].reg, 0);
  for (Id i = row->instruction; i < function->instructions.count && flow->rows.of_instruction[i] == id; i++) {
    const Instruction *instruction = &function->instructions.items[i];
    if (!instruction->debug)
      hold_results(holdings->spills->tracing, instruction, holdings->held);
  }
  for (uint32_t i = 0; i < row->access_count; i++)
    set_live(holdings, accesses[i].reg, accesses[i].live_after);
}

// Adds what waits in slots to the counts of the row that both stand before, and moves `holdings` past it.
// That is NULL when no value waits anywhere.
static RowCounts count_with_waiting(const LiveCursor *cursor, Holdings *holdings) {
  RowCounts counts = count_row(cursor);
  if (!holdings)
    return counts;
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    counts.reading[bank] += holdings->waiting[bank] - holdings->for_caller[bank];
  pass_row(holdings, cursor->row);
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    counts.writing[bank] += holdings->waiting[bank] - holdings->for_caller[bank];
  return counts;
}

// The banks whose pressure is counted together with this one's, with a bit for each.
static unsigned banks_with(const Machine *machine, Bank bank) {
  unsigned banks = 1U << bank;
  for (Bank other = 0; other < BANK_COUNT && is_vector_bank(machine, bank); other++)
    banks |= (unsigned)is_vector_bank(machine, other) << other;
  return banks;
}

static uint32_t sum_over(unsigned banks, const uint32_t counts[BANK_COUNT]) {
  uint32_t sum = 0;
  for (; banks; banks &= banks - 1)
    sum += counts[__builtin_ctz(banks)];
  return sum;
}

static void count_rows(FullPressure *full, Arena *scratch, unsigned vector_banks) {
  const RealSpills *spills = full->spills;
  const Flow *flow = spills->flow;
  LiveCursor cursor = live_cursor(scratch, flow->function, &flow->rows, &flow->liveness);
  bool is_traced = spills->tracing;
  Holdings holdings = is_traced ? holdings_new(scratch, spills) : (Holdings){0};
  for (Id block = 0; block < flow->function->blocks.count; block++) {
    if (is_traced)
      enter_block(&holdings, block);
    for (Id row = flow->rows.block_starts[block]; row < flow->rows.block_starts[block + 1]; row++) {
      RowFullPressure *found = &full->of_row[row];
      live_cursor_seek(&cursor, row);
      found->vector_before +=
          sum_over(vector_banks, holdings.waiting) - sum_over(vector_banks, holdings.for_caller);
      RowCounts counts = count_with_waiting(&cursor, is_traced ? &holdings : NULL);
      for (Bank bank = 0; bank < BANK_COUNT; bank++)
        found->of_bank[bank] = MAX(counts.reading[bank], counts.writing[bank]);
      found->vector = MAX(sum_over(vector_banks, counts.reading), sum_over(vector_banks, counts.writing));
    }
    if (is_traced)
      leave_block(&holdings, block);
  }
}

const FullPressure *measure_full_pressure(Arena *arena, const RealSpills *spills) {
  const Flow *flow = spills->flow;
  FullPressure *full = NEW(arena, FullPressure);
  *full = (FullPressure){spills, NEW_ARRAY(arena, RowFullPressure, flow->rows.list.count),
                         .vector_peak = {0, NO_ID}};
  const Machine *machine = flow_machine(flow);
  unsigned vector_banks = has_waves(machine) ? banks_with(machine, banks_by_importance(machine).items[0]) : 0;
  uint32_t vector_banks_in_use = 0;
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    full->peaks[bank].row = NO_ID;
    vector_banks_in_use += vector_banks >> bank & 1 && flow->pressure.peaks[bank].need;
  }
  for (Id row = 0; row < flow->rows.list.count; row++) {
    const RowPressure *pressure = &flow->pressure.of_row[row];
    memcpy(full->of_row[row].of_bank, pressure->need, sizeof pressure->need);
    full->of_row[row].vector = sum_over(vector_banks, pressure->need);
    full->of_row[row].vector_before = sum_over(vector_banks, pressure->pressure);
  }
  // Two register files' pressures do not simply add up, since one may be highest as a row reads and the other
  // as it writes.
  if (spills->tracing || vector_banks_in_use > 1) {
    Arena *scratch = arena_new(arena);
    count_rows(full, scratch, vector_banks);
    arena_free(scratch);
  }
  for (Id row = 0; row < flow->rows.list.count; row++) {
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
      raise_peak(&full->peaks[bank], full->of_row[row].of_bank[bank], row);
    raise_peak(&full->vector_peak, full->of_row[row].vector, row);
  }
  return full;
}

uint32_t full_pressure_at(const FullPressure *full, Id row, Bank bank) {
  bool is_vector = is_vector_bank(flow_machine(full->spills->flow), bank);
  return is_vector ? full->of_row[row].vector : full->of_row[row].of_bank[bank];
}

Peak full_peak(const FullPressure *full, Bank bank) {
  return is_vector_bank(flow_machine(full->spills->flow), bank) ? full->vector_peak : full->peaks[bank];
}

// Whether the row's pressure is reached before it writes its results. `holdings` stands before the row.
static bool peaks_while_reading(Arena *scratch, const FullPressure *full, const Holdings *holdings, Id row,
                                Bank bank) {
  const Flow *flow = full->spills->flow;
  LiveCursor cursor = live_cursor(scratch, flow->function, &flow->rows, &flow->liveness);
  live_cursor_seek(&cursor, row);
  unsigned banks = banks_with(flow_machine(flow), bank);
  RowCounts counts = count_row(&cursor);
  return sum_over(banks, counts.reading) + sum_over(banks, holdings->waiting) -
             sum_over(banks, holdings->for_caller) >=
         full_pressure_at(full, row, bank);
}

// For each holder, the lanes that take room as the row reads, or as it writes.
static void find_taken(const Flow *flow, LiveCursor *cursor, Id id, bool while_writing, bool *is_new) {
  live_cursor_seek(cursor, id);
  const Row *row = &flow->rows.list.items[id];
  for (Id i = row->first_access; i < row->first_access + row->access_count; i++) {
    const Access *access = &flow->rows.accesses.items[i];
    cursor->lanes[access->reg] =
        while_writing ? access->live_after | access->written : access->live_before | access->early_clobber;
    is_new[access->reg] = while_writing ? access->written : access->early_clobber && !access->live_before;
  }
}

// Gives the weight of a cell that is not in a register too, and takes it off what is left of its value.
static uint32_t take_waiting(Holdings *holdings, Id cell) {
  Id value = holdings->held[cell];
  uint32_t weight = holdings->weight[cell] ? MIN(holdings->weight[cell], only_in_cells(holdings, value)) : 0;
  if (weight)
    holdings->in_cells[value] -= weight;
  return weight;
}

LiveValues live_values_at(Arena *arena, const FullPressure *full, Id row, Bank bank) {
  const RealSpills *spills = full->spills;
  const Tracing *tracing = spills->tracing;
  const Flow *flow = tracing ? spills->holders.flow : spills->flow;
  Arena *scratch = arena_new(arena);
  Holdings holdings = {0};
  if (tracing) {
    Id block = flow->rows.list.items[row].block;
    holdings = holdings_new(scratch, spills);
    enter_block(&holdings, block);
    for (Id passed = flow->rows.block_starts[block]; passed < row; passed++)
      pass_row(&holdings, passed);
  }
  bool while_writing = !peaks_while_reading(scratch, full, &holdings, row, bank);
  if (tracing && while_writing)
    pass_row(&holdings, row);
  LiveCursor cursor = live_cursor(scratch, flow->function, &flow->rows, &flow->liveness);
  bool *is_new = NEW_ARRAY(scratch, bool, flow->function->registers.count);
  find_taken(flow, &cursor, row, while_writing, is_new);

  unsigned banks = banks_with(flow_machine(flow), bank);
  LiveValues list = {0};
  for (Id holder = 0; holder < flow->function->registers.count; holder++) {
    const Register *reg = &flow->function->registers.items[holder];
    LiveValue item = {holder, reg->bank,     cursor.lanes[holder], register_weight(reg, cursor.lanes[holder]),
                      row,    is_new[holder]};
    if (tracing && is_cell(&spills->holders, holder)) {
      item.weight = take_waiting(&holdings, holder);
      item.bank = item.weight ? value_bank(tracing, holdings.held[holder]) : item.bank;
    } else if (tracing && is_callers_value(spills, holdings.held[holder])) {
      item.weight -= holdings.weight[holder];
    }
    if (!item.weight || !(banks >> item.bank & 1))
      continue;
    Id value = tracing && (while_writing || !item.is_new) ? holdings.held[holder] : NO_ID;
    if (value != NO_ID)
      item.made_row = origin_row(tracing, origin_of(tracing, value));
    else if (!item.is_new)
      item.made_row = flow_def_row(flow, row, holder);
    PUSH(arena, list, item);
  }
  arena_free(scratch);
  return list;
}
