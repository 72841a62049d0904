#include "analysis/compare/comparison.h"

#include "analysis/peaks.h"

// Two 16-bit values share a register, so each value's change is what it does to a running total in halves.
static void settle_changes(ComparedValues *values, const Function *function, Side side, uint32_t *halves) {
  for (uint32_t i = 0; i < values->count; i++) {
    ComparedValue *compared = &values->items[i];
    uint32_t before = registers_for_halves(*halves);
    uint32_t gained = value_halves(function, compared->value) - compared->other_halves;
    *halves = side == AFTER ? *halves + gained : *halves - gained;
    compared->change = (int64_t)registers_for_halves(*halves) - before;
  }
}

static void compare_bank(Arena *arena, Comparison *comparison, const Matching *matching, Bank bank) {
  Values values[SIDE_COUNT] = {0};
  Value *at_peak[SIDE_COUNT]; // For each register.
  uint32_t halves = 0;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    const Flow *flow = comparison->flows[side];
    add_needed_values(arena, &values[side], flow, flow->pressure.peaks[bank].row, bank);
    at_peak[side] = NEW_ARRAY(arena, Value, flow->function->registers.count);
    for (uint32_t i = 0; i < values[side].count; i++) {
      at_peak[side][values[side].items[i].reg] = values[side].items[i];
      halves += side == BEFORE ? value_halves(flow->function, values[side].items[i]) : 0;
    }
  }
  BankComparison *result = &comparison->banks[bank];
  for (Side side = 0; side < SIDE_COUNT; side++) {
    const Function *function = comparison->flows[side]->function;
    for (uint32_t i = 0; i < values[side].count; i++) {
      ComparedValue compared = {values[side].items[i], matching->registers[side][values[side].items[i].reg]};
      if (compared.counterpart != NO_ID && at_peak[!side][compared.counterpart].weight) {
        compared.other_weight = at_peak[!side][compared.counterpart].weight;
        compared.other_halves =
            value_halves(comparison->flows[!side]->function, at_peak[!side][compared.counterpart]);
      }
      ComparedValues *list =
          compared.counterpart == NO_ID ? &result->unmatched[side] : &result->heavier[side];
      if (value_halves(function, compared.value) > compared.other_halves)
        PUSH(arena, *list, compared);
      result->kept_count += side == AFTER && value_halves(function, compared.value) == compared.other_halves;
    }
    settle_changes(&result->heavier[side], function, side, &halves);
    settle_changes(&result->unmatched[side], function, side, &halves);
  }
}

static void add_block(Arena *arena, Comparison *comparison, Id before, Id after) {
  BlockComparison pair = {.blocks = {before, after}};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    if (pair.blocks[side] == NO_ID)
      continue;
    BlockPeaks peaks = block_peaks(comparison->flows[side], pair.blocks[side]);
    memcpy(pair.need[side], peaks.need, sizeof(peaks.need));
  }
  PUSH(arena, comparison->blocks, pair);
}

// The bank of a jump; else the most important one that changes; else the most important one.
static Bank find_leading_bank(Comparison *comparison) {
  const Stage *before = &comparison->stages[BEFORE], *after = &comparison->stages[AFTER];
  const Machine *machine = stages_machine(comparison->stages, SIDE_COUNT);
  unsigned changed = 0;
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    changed |= (unsigned)(peak_change(before, after, bank) != 0) << bank;
  unsigned jumping = jumping_banks(before, after), used = used_banks(comparison->stages, SIDE_COUNT);
  return order_banks(machine, jumping ? jumping : changed ? changed : used ? used : ~0U).items[0];
}

void compare_peaks(Arena *arena, Comparison *comparison, bool one_text) {
  const Function *before = comparison->flows[BEFORE]->function, *after = comparison->flows[AFTER]->function;
  bool one_run =
      one_text && before->pass.length && after->pass.length && text_equal(before->name, after->name);
  Matching matching = match_functions(arena, comparison->flows, one_run);
  comparison->one_run = one_run;
  comparison->names_kept = matching.names_kept;
  comparison->leading = find_leading_bank(comparison);
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    compare_bank(arena, comparison, &matching, bank);
  for (Id block = 0; block < after->blocks.count; block++)
    add_block(arena, comparison, matching.blocks[AFTER][block], block);
  for (Id block = 0; block < before->blocks.count; block++)
    if (matching.blocks[BEFORE][block] == NO_ID)
      add_block(arena, comparison, block, NO_ID);
}

BankList compared_banks(const Comparison *comparison) {
  return banks_led_by(comparison->stages, SIDE_COUNT, comparison->leading);
}

bool values_match_well(const Comparison *comparison, Bank bank) {
  uint32_t unmatched = 0, total = 0;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    const ComparedValues *values = &comparison->banks[bank].unmatched[side];
    for (uint32_t i = 0; i < values->count; i++)
      unmatched += values->items[i].value.weight;
    total += comparison->stages[side].peaks[bank].need;
  }
  return !(comparison->stages[AFTER].allocated >> bank & 1) && 3 * unmatched <= total;
}
