#include "write/text/comparison.h"

#include "write/text/cells.h"
#include "write/text/outcomes.h"
#include "write/words/change.h"

enum { MOST_VALUES_LISTED = 12, MOST_BLOCKS_LISTED = 8, MOST_QUOTED = 60 };

static void put_pass(Buffer *out, Text pass, const Stage *stage) {
  put_shown(out, text_of(describe_pass(out->arena, pass, stage)));
}

static int column_width(const Machine *machine, Bank bank) {
  return (int)MAX(strlen(bank_name(machine, bank)), 4);
}

static void put_step(Buffer *out, const Stage *before, const Stage *after, const Machine *machine,
                     unsigned banks, bool color) {
  put_format(out, "  %4u", after->number);
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (banks >> bank & 1)
      put_format(out, "  %*u", column_width(machine, bank), after->peaks[bank].need);
  put(out, "  ");
  put_pass(out, after->source->pass, after);
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    if (jumping_banks(before, after) >> bank & 1) {
      put_style(out, color, STYLE_ACCENT);
      put_format(out, "  <- %s %+d", bank_title(machine, bank), (int)peak_change(before, after, bank));
      put_style(out, color, STYLE_PLAIN);
    } else if ((recounted_banks(before, after) & banks) >> bank & 1) {
      put_format(out, "  (%ss %s)", bank_title(machine, bank),
                 (after->allocated & ~before->allocated) >> bank & 1 ? "now physical" : "counted anew");
    }
  }
  if (jumping_banks(before, after) && !text_equal(pass_between(before, after), after->source->pass)) {
    put(out, ", by ");
    put_shown(out, pass_between(before, after));
  }
  put_char(out, '\n');
}

static void put_history(Buffer *out, const Stages *stages, bool color) {
  const Machine *machine = stages_machine(stages->items, stages->count);
  unsigned banks = used_banks(stages->items, stages->count);
  put_heading(out, color, "The peaks of %u dumps", stages->count);
  put(out, ", without those that change none\n     #");
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (banks >> bank & 1)
      put_format(out, "  %*s", column_width(machine, bank), bank_name(machine, bank));
  put(out, "  pass\n");
  Id spilling = spilling_step(stages);
  for (uint32_t i = 0; i < stages->count; i++) {
    const Stage *after = &stages->items[i], *before = i ? after - 1 : after;
    bool listed = i == 0 || recounted_banks(before, after) || i == spilling;
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
      listed |= peak_change(before, after, bank) != 0;
    if (listed)
      put_step(out, before, after, machine, banks, color);
  }
  Jump jump = biggest_jump(stages);
  if (jump.after == NO_ID) {
    put(out, "\n  No pass raises a peak.\n");
    return;
  }
  put_heading(out, color, "The biggest jump");
  put(out, ": ");
  put_shown(out, text_of(describe_jump(out->arena, stages, jump)));
  put_char(out, '\n');
}

// The text leaves out the results, since the value's name comes before it.
static void put_def(Buffer *out, const Flow *flow, Id row) {
  const Instruction *def = flow_row_instruction(flow, row);
  put_format(out, "  line %u", def->position.line);
  put(out, def->source.line ? ", " : "");
  put_source_location(out, def->source);
  put(out, ": ");
  put_clipped(out, text_between(def->opcode.start, def->text.start + def->text.length), MOST_QUOTED);
}

static uint32_t magnitude(int64_t change) {
  return (uint32_t)MAX(change, -change);
}

static void put_values(Buffer *out, const Flow *flow, const ComparedValues *values, const char *title,
                       char sign) {
  int64_t change = 0;
  for (uint32_t i = 0; i < values->count; i++)
    change += values->items[i].change;
  if (values->count)
    put_format(out, "    %s: %u value%s, %c%u\n", title, values->count, plural(values->count), sign,
               magnitude(change));
  for (uint32_t i = 0; i < MIN(values->count, MOST_VALUES_LISTED); i++) {
    Value value = values->items[i].value;
    put_format(out, "      %c%-2u ", sign, magnitude(values->items[i].change));
    put_shown(out, flow->function->registers.items[value.reg].name);
    if (value.def_row != NO_ID)
      put_def(out, flow, value.def_row);
    put_char(out, '\n');
  }
  if (values->count > MOST_VALUES_LISTED)
    put_format(out, "      and %u more\n", values->count - MOST_VALUES_LISTED);
}

// Those that change most come first.
static void put_blocks(Buffer *out, const Comparison *comparison, Bank bank) {
  ARRAY(uint64_t) keys = {0};
  for (Id i = 0; i < comparison->blocks.count; i++) {
    const BlockComparison *pair = &comparison->blocks.items[i];
    uint32_t before = pair->need[BEFORE][bank], after = pair->need[AFTER][bank];
    if (before != after)
      PUSH(out->arena, keys, (uint64_t) ~(MAX(before, after) - MIN(before, after)) << 32 | i);
  }
  sort_keys(keys.items, keys.count);
  for (uint32_t i = 0; i < MIN(keys.count, MOST_BLOCKS_LISTED); i++) {
    const BlockComparison *pair = &comparison->blocks.items[(Id)keys.items[i]];
    Side side = pair->blocks[AFTER] == NO_ID ? BEFORE : AFTER;
    put(out, i ? ", " : "    By block: ");
    put_shown(out, block_name(comparison->flows[side], pair->blocks[side]));
    put_char(out, ' ');
    if (pair->blocks[!side] == NO_ID)
      put_format(out, "%u (%s)", pair->need[side][bank], side == AFTER ? "new" : "gone");
    else
      put_format(out, "%u -> %u", pair->need[BEFORE][bank], pair->need[AFTER][bank]);
  }
  if (keys.count > MOST_BLOCKS_LISTED)
    put_format(out, " and %u more", keys.count - MOST_BLOCKS_LISTED);
  put(out, keys.count ? "\n" : "");
}

static void put_bank(Buffer *out, const Comparison *comparison, Bank bank, bool color) {
  const Machine *machine = stages_machine(comparison->stages, SIDE_COUNT);
  const Stage *before = &comparison->stages[BEFORE], *after = &comparison->stages[AFTER];
  int change = (int)peak_change(before, after, bank);
  put_heading(out, color, "%s peak %u -> %u", bank_title(machine, bank), before->peaks[bank].need,
              after->peaks[bank].need);
  if (change)
    put_format(out, " (%+d)", change);
  if (after->peaks[bank].need)
    put_format(out, ", now at line %u in ", after->peaks[bank].line);
  put_shown(out, after->peaks[bank].block);
  put_char(out, '\n');
  put_blocks(out, comparison, bank);
  if (recounted_banks(before, after) >> bank & 1) {
    put(out, "    The two sides count different kinds of register, so their values do not compare.\n");
  } else if (change && (!comparison->fill.lines.parts.count || values_match_well(comparison, bank))) {
    const BankComparison *values = &comparison->banks[bank];
    put_values(out, comparison->flows[AFTER], &values->heavier[AFTER], "Newly live at the peak", '+');
    put_values(out, comparison->flows[AFTER], &values->unmatched[AFTER],
               "At the peak, and not matched with any value before", '+');
    put_values(out, comparison->flows[BEFORE], &values->heavier[BEFORE], "No longer live at the peak", '-');
    put_values(out, comparison->flows[BEFORE], &values->unmatched[BEFORE],
               "At the old peak, and not matched with any value after", '-');
  }
}

static void put_sentence(Buffer *out, const char *sentence) {
  put(out, "\n  ");
  put_wrapped(out, text_of(sentence), 2);
}

static void put_dump(Buffer *out, const char *lead, const Stage *stage) {
  put(out, lead);
  put_pass(out, stage->source->pass, stage);
  if (stage->source->pass.length)
    put_format(out, " (dump %u, line %u)", stage->number, stage->source->first_line);
}

static void put_verdicts_compared(Buffer *out, const Comparison *comparison, bool follows_history,
                                  NameMap *said, bool color) {
  const Stage *stages = comparison->stages;
  if (stages[BEFORE].source->pass.length || stages[AFTER].source->pass.length) {
    put_dump(out, "\n  From ", &stages[BEFORE]);
    put_dump(out, " to ", &stages[AFTER]);
  }
  // A log's own verdicts have just said why there is none.
  if (follows_history && comparison->verdicts[BEFORE].outcome == OUTCOME_UNKNOWN &&
      comparison->verdicts[AFTER].outcome == OUTCOME_UNKNOWN)
    put_char(out, '\n');
  else
    put_outcomes(out, (const char *[]){"Before", "After"}, comparison->verdicts, said, color);
  const char *caveat = comparison_caveat(out->arena, comparison);
  if (caveat)
    put_sentence(out, caveat);
}

static void put_details(Buffer *out, const Comparison *comparison, bool color) {
  const Machine *machine = stages_machine(comparison->stages, SIDE_COUNT);
  put_fill_change(out, machine, comparison, color);
  BankList banks = order_banks(machine, used_banks(comparison->stages, SIDE_COUNT));
  for (uint32_t i = 0; i < banks.count; i++)
    put_bank(out, comparison, banks.items[i], color);
  if (!comparison->names_kept &&
      (!comparison->fill.lines.parts.count || values_match_well(comparison, banks.items[0])))
    put_sentence(out, "Registers were renumbered, so values are matched by their defining instructions.");
}

void put_difference(Buffer *out, const FunctionDifference *difference, bool color) {
  const Comparison *comparison = difference->comparison;
  NameMap said = name_map(out->arena);
  put_function_name(out, difference->pairing.name, color);
  if (is_on_one_side(&difference->pairing))
    put_format(out, " is only in the %s text", difference->pairing.dumps[AFTER].count ? "second" : "first");
  put_char(out, '\n');
  if (difference->ends)
    put_outcomes(out, (const char *[]){"First", "Last"}, difference->ends, &said, color);
  else if (comparison)
    put_verdicts_compared(out, comparison, false, &said, color);
  Id spilling = spilling_step(&difference->spilling);
  if (spilling != NO_ID)
    put_sentence(out, describe_spilling(out->arena, &difference->spilling, spilling));
  if (difference->history.count)
    put_history(out, &difference->history, color);
  if (difference->ends && comparison)
    put_verdicts_compared(out, comparison, true, &said, color);
  if (comparison && has_code_on_both_sides(comparison))
    put_details(out, comparison, color);
}
