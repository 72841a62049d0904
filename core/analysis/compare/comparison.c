#include "analysis/compare/comparison.h"

#include "analysis/peaks.h"

static void compare_bank(Arena *arena, Comparison *comparison, const Matching *matching, Bank bank) {
  Values values[SIDE_COUNT] = {0};
  uint32_t *weights[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++) {
    const Flow *flow = comparison->flows[side];
    add_needed_values(arena, &values[side], flow, flow->pressure.peaks[bank].row, bank);
    weights[side] = NEW_ARRAY(arena, uint32_t, flow->function->registers.count);
    for (uint32_t i = 0; i < values[side].count; i++)
      weights[side][values[side].items[i].reg] = values[side].items[i].weight;
  }
  BankComparison *result = &comparison->banks[bank];
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (uint32_t i = 0; i < values[side].count; i++) {
      Value value = values[side].items[i];
      Id other = matching->registers[side][value.reg];
      uint32_t other_weight = other == NO_ID ? 0 : weights[!side][other];
      ComparedValues *list = other == NO_ID ? &result->unmatched[side] : &result->heavier[side];
      if (value.weight > other_weight)
        PUSH(arena, *list, (ComparedValue){value, other, other_weight});
      result->kept_count += side == AFTER && value.weight == other_weight;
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

const char *comparison_caveat(Arena *arena, const Comparison *comparison) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (comparison->stages[side].not_whole)
      return format_string(arena, "The function %s is not whole, since %s. The change may be false.",
                           side == BEFORE ? "before" : "after", comparison->stages[side].not_whole);
  return NULL;
}
