#include "analysis/compare/stage.h"

#include "analysis/peaks.h"

enum { LEAST_JUMP = 4, LEAST_JUMP_FRACTION = 10 };

Stage describe_stage(Arena *arena, LoadedFunction *loaded, const FunctionSource *source, Id index,
                     uint32_t number) {
  const Flow *flow = loaded->flow;
  const Function *function = flow->function;
  Stage stage = {.source = source, .machine = function->machine, .index = index, .number = number};
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    Peak peak = flow->pressure.peaks[bank];
    stage.shown |= (unsigned)flow->pressure.has_bank[bank] << bank;
    stage.peaks[bank] = (PlacedPeak){peak.need, peak.row, NO_ID};
    stage.pressure[bank] = full_peak(loaded_full_pressure(loaded), bank).need;
    if (peak.row == NO_ID)
      continue;
    const Instruction *instruction = flow_row_instruction(flow, peak.row);
    stage.peaks[bank].line = instruction->position.line;
    stage.peaks[bank].block = text_of(text_to_string(arena, block_name(flow, instruction->block)));
  }
  for (Id i = 0; i < function->registers.count; i++) {
    const Register *reg = &function->registers.items[i];
    if (reg->physical && stage.peaks[reg->bank].need)
      stage.allocated |= 1U << reg->bank;
  }
  stage.has_prologue = function->has_prologue;
  stage.generic = function->machine->registers && flow->pressure.has_unclassed;
  stage.spills = loaded_spills(loaded)->totals[SPILL_TO_MEMORY];
  if (function->not_whole.reason)
    stage.not_whole = text_to_string(arena, text_of(function->not_whole.reason));
  else if (function->lost_lines)
    stage.not_whole = "some of its lines could not be read";
  return stage;
}

const Machine *stages_machine(const Stage *stages, uint32_t count) {
  uint32_t i = 0;
  while (i + 1 < count && !stages[i].machine->registers)
    i++;
  return stages[i].machine;
}

unsigned used_banks(const Stage *stages, uint32_t count) {
  unsigned banks = 0;
  for (uint32_t i = 0; i < count; i++)
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
      banks |= (unsigned)(stages[i].peaks[bank].need > 0) << bank;
  return banks;
}

BankList banks_led_by(const Stage *stages, uint32_t count, Bank leading) {
  BankList banks = order_banks(stages_machine(stages, count), used_banks(stages, count));
  for (uint32_t i = banks.count; i-- > 1;)
    if (banks.items[i] == leading) {
      banks.items[i] = banks.items[i - 1];
      banks.items[i - 1] = leading;
    }
  return banks;
}

bool has_banks_of(const Stage *stage, const Machine *machine) {
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (stage->peaks[bank].need && find_bank(machine, text_of(bank_name(stage->machine, bank))) != bank)
      return false;
  return true;
}

unsigned recounted_banks(const Stage *before, const Stage *after) {
  // The pass that adds a prologue raises the peak by the caller's registers, and is not to blame for that.
  if (before->generic != after->generic || before->has_prologue != after->has_prologue)
    return used_banks(before, 1) | used_banks(after, 1);
  return before->allocated ^ after->allocated;
}

unsigned jumping_banks(const Stage *before, const Stage *after) {
  unsigned banks = 0;
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    int64_t change = peak_change(before, after, bank), size = MAX(change, -change);
    if (size >= LEAST_JUMP && size * LEAST_JUMP_FRACTION >= before->peaks[bank].need)
      banks |= 1U << bank;
  }
  return banks & ~recounted_banks(before, after);
}

Text pass_between(const Stage *before, const Stage *after) {
  Text earlier = before->source->pass, later = after->source->pass;
  if (!text_starts_with(earlier, BEFORE_PASS) || !text_starts_with(later, BEFORE_PASS))
    return later;
  return text_between(earlier.start + strlen(BEFORE_PASS), earlier.start + earlier.length);
}

// A marked jump goes before a lesser rise, one that lasts before one that does not, a rise before
// allocation before one after it, and vector registers, which set the occupancy, before scalar ones.
Jump biggest_jump(const Stages *stages) {
  Jump biggest = {NO_ID, BANK_REG, false};
  int64_t best = 0;
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    uint32_t lowest_later = NO_ID;
    for (Id i = stages->count; i-- > 1;) {
      const Stage *after = &stages->items[i], *before = after - 1;
      lowest_later = MIN(lowest_later, after->peaks[bank].need);
      if (recounted_banks(before, after) >> bank & 1) {
        lowest_later = NO_ID;
        continue;
      }
      int64_t change = peak_change(before, after, bank);
      bool lasts = lowest_later > before->peaks[bank].need + change / 2;
      int64_t tier = (jumping_banks(before, after) >> bank & 1) * 8 + lasts * 4 +
                     (~after->allocated >> bank & 1) * 2 +
                     (bank == BANK_REG || !after->machine->banks[bank].cheap_spills);
      if (change > 0 && (tier << 32) + change >= best) {
        best = (tier << 32) + change;
        biggest = (Jump){i, bank, lasts};
      }
    }
  }
  return biggest;
}

Id spilling_step(const Stages *stages) {
  Id step = NO_ID;
  // Spills that the first dump has already were made by no pass that the log shows.
  uint32_t most = stages->count ? traffic_total(stages->items[0].spills) : 0;
  for (Id i = 1; i < stages->count; i++) {
    uint32_t before = traffic_total(stages->items[i - 1].spills),
             after = traffic_total(stages->items[i].spills);
    if (after > before + most) {
      most = after - before;
      step = i;
    }
  }
  return step;
}
