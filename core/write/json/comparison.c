#include "write/json/comparison.h"

#include "analysis/peaks.h"
#include "read/sources/sources.h"
#include "write/json/facts.h"
#include "write/json/fill.h"
#include "write/json/values.h"
#include "write/json/verdict.h"
#include "write/words/change.h"
#include "write/words/verdict.h"

static void json_banks(Json object, const char *key, const Machine *machine, unsigned banks) {
  Json list = json_array(object, key);
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (banks >> bank & 1)
      json_string(list, NULL, bank_name(machine, bank));
}

static void json_stage(Json object, const Stage *stage) {
  const Machine *machine = stage->machine;
  json_id(object, "index", stage->index);
  json_text(object, "name", stage->source->name);
  json_text_or_null(object, "pass", stage->source->pass);
  json_id(object, "line", stage->source->first_line);
  Json peaks = json_object(object, "peaks");
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    if (!(stage->shown >> bank & 1))
      continue;
    Json peak = json_object(peaks, bank_name(machine, bank));
    json_id(peak, "need", stage->peaks[bank].need);
    json_id(peak, "row", stage->peaks[bank].row);
    json_id(peak, "line", stage->peaks[bank].line);
    json_text_or_null(peak, "block", stage->peaks[bank].block);
  }
  Json pressure = json_object(object, "pressure");
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (stage->shown >> bank & 1 && waiting_bank(machine, bank) == bank)
      json_id(pressure, bank_name(machine, bank), stage->pressure[bank]);
  json_banks(object, "allocated", machine, stage->allocated);
  json_id(object, "stored", stage->spills.stored);
  json_id(object, "reloaded", stage->spills.reloaded);
}

static void json_spilling(Json object, const Stages *stages) {
  Id step = spilling_step(stages);
  if (step == NO_ID) {
    json_null(object, "spilling");
    return;
  }
  const Stage *after = &stages->items[step];
  Json item = json_object(object, "spilling");
  json_text_or_null(item, "pass", pass_between(after - 1, after));
  json_id(item, "before", after[-1].index);
  json_id(item, "after", after->index);
  json_string(item, "message", describe_spilling(object.arena, stages, step));
}

void json_history(Json object, Text name, const Stages *stages) {
  const Machine *machine = stages_machine(stages->items, stages->count);
  json_text(object, "function", name);
  json_banks(object, "banks", machine, used_banks(stages->items, stages->count));
  Json passes = json_array(object, "passes");
  for (uint32_t i = 0; i < stages->count; i++) {
    const Stage *after = &stages->items[i], *before = i ? after - 1 : after;
    Json item = json_object(passes, NULL);
    json_stage(item, after);
    json_id(item, "number", after->number);
    json_text_or_null(item, "changedBy", i ? pass_between(before, after) : (Text){0});
    Json change = json_object(item, "change");
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
      if (peak_change(before, after, bank))
        json_integer(change, bank_name(machine, bank), peak_change(before, after, bank));
    json_banks(item, "jumps", machine, jumping_banks(before, after));
    json_banks(item, "recounted", machine, recounted_banks(before, after));
  }
  json_spilling(object, stages);
  Jump jump = biggest_jump(stages);
  json_bank_list(object, "shownBanks", machine, banks_led_by(stages->items, stages->count, jump.bank));
  if (jump.after == NO_ID) {
    json_null(object, "biggestJump");
    return;
  }
  const Stage *after = &stages->items[jump.after];
  Json item = json_object(object, "biggestJump");
  json_string(item, "bank", bank_name(machine, jump.bank));
  json_text_or_null(item, "pass", pass_between(after - 1, after));
  json_bool(item, "lasts", jump.lasts);
  json_id(item, "before", after[-1].index);
  json_id(item, "after", after->index);
  json_integer(item, "change", peak_change(after - 1, after, jump.bank));
  json_string(item, "message", describe_jump(object.arena, stages, jump));
}

static void json_compared(Json list, const Comparison *comparison, Side side, const ComparedValues *values) {
  for (uint32_t i = 0; i < values->count; i++) {
    const ComparedValue *compared = &values->items[i];
    Json item = json_value(list, comparison->flows[side], compared->value);
    Text name = comparison->flows[side]->function->registers.items[compared->value.reg].name, other = {0};
    if (compared->counterpart != NO_ID)
      other = comparison->flows[!side]->function->registers.items[compared->counterpart].name;
    json_text_or_null(item, "counterpart", other);
    json_string(item, "matchedBy", !other.length ? NULL : text_equal(name, other) ? "name" : "definition");
    json_id(item, "otherWeight", compared->other_weight);
    json_integer(item, "change", compared->change);
  }
}

static void json_bank(Json item, const Comparison *comparison, Bank bank) {
  const Stage *before = &comparison->stages[BEFORE], *after = &comparison->stages[AFTER];
  const BankComparison *values = &comparison->banks[bank];
  json_id(item, "before", before->peaks[bank].need);
  json_id(item, "after", after->peaks[bank].need);
  json_integer(item, "change", peak_change(before, after, bank));
  json_bool(item, "recounted", recounted_banks(before, after) >> bank & 1);
  json_id(item, "keptCount", values->kept_count);
  json_compared(json_array(item, "newlyLive"), comparison, AFTER, &values->heavier[AFTER]);
  json_compared(json_array(item, "noLongerLive"), comparison, BEFORE, &values->heavier[BEFORE]);
  json_compared(json_array(item, "unmatchedAfter"), comparison, AFTER, &values->unmatched[AFTER]);
  json_compared(json_array(item, "unmatchedBefore"), comparison, BEFORE, &values->unmatched[BEFORE]);
}

static const char *const SIDE_NAMES[] = {"before", "after"};

static void json_block(Json item, const Comparison *comparison, const BlockComparison *pair) {
  const Machine *machine = stages_machine(comparison->stages, SIDE_COUNT);
  for (Side side = 0; side < SIDE_COUNT; side++) {
    if (pair->blocks[side] == NO_ID) {
      json_null(item, SIDE_NAMES[side]);
      continue;
    }
    const Block *block = &comparison->flows[side]->function->blocks.items[pair->blocks[side]];
    Json object = json_object(item, SIDE_NAMES[side]);
    json_text(object, "name", block->name);
    json_id(object, "block", pair->blocks[side]);
    json_id(object, "line", block->position.line);
    Json need = json_object(object, "need");
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
      if (comparison->stages[side].shown >> bank & 1)
        json_id(need, bank_name(machine, bank), pair->need[side][bank]);
  }
  Json change = json_object(item, "change");
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (block_change(pair, bank))
      json_integer(change, bank_name(machine, bank), block_change(pair, bank));
}

static void json_verdicts(Json object, const char *key, const Verdict verdicts[SIDE_COUNT]) {
  Json sides = json_object(object, key);
  for (Side side = 0; side < SIDE_COUNT; side++) {
    Json item = json_object(sides, SIDE_NAMES[side]);
    json_verdict_record(item, &verdicts[side]);
    json_string(item, "headline", verdict_headline(&verdicts[side]));
    json_string(item, "summary", describe_outcome(object.arena, &verdicts[side]));
  }
}

static void json_sizes(Json item, const uint32_t sizes[SIDE_COUNT]) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    json_id(item, SIDE_NAMES[side], sizes[side]);
  json_integer(item, "change", (int64_t)sizes[AFTER] - sizes[BEFORE]);
}

void json_line_changes(Json list, const LineChanges *changes, Sources *const sources[SIDE_COUNT]) {
  for (uint32_t i = 0; i < changes->parts.count; i++) {
    const PartChange *part = &changes->parts.items[i];
    Side side = shown_side(part);
    SourceLocation place = part->places[side];
    Json item = json_object(list, NULL);
    json_text_or_null(item, "file", place.file);
    json_id(item, "line", place.line ? place.line : NO_ID);
    json_string(item, "label", changed_line_label(list.arena, changes, part));
    json_id(item, "lineBefore", part->places[BEFORE].line ? part->places[BEFORE].line : NO_ID);
    json_id(item, "lineAfter", part->places[AFTER].line ? part->places[AFTER].line : NO_ID);
    json_text_or_null(item, "path",
                      place.line && sources[side] ? source_file_record(sources[side], place.file).path
                                                  : (Text){0});
    json_text_or_null(item, "text", part->quotable ? source_line_text(sources[side], place) : (Text){0});
    json_string(item, "kind", part->kind == FILL_KIND_COUNT ? NULL : fill_kind_name(part->kind));
    json_sizes(item, part->sizes);
    json_sizes(json_object(item, "spills"), part->spills);
  }
}

static void json_fill_change(Json object, const Machine *machine, const Comparison *comparison) {
  const FillChange *change = &comparison->fill;
  Sources *sources[] = {comparison->flows[BEFORE]->function->sources,
                        comparison->flows[AFTER]->function->sources};
  json_bank_list(object, "banks", machine, order_banks(machine, change->banks));
  json_sizes(object, change->totals);
  json_line_changes(json_array(object, "lines"), &change->lines, sources);
  Json kinds = json_array(object, "kinds");
  for (uint32_t i = 0; i < change->kinds.count; i++) {
    Json item = json_object(kinds, NULL);
    json_fill_kind(item, change->kinds.items[i].kind);
    json_sizes(item, change->kinds.items[i].sizes);
  }
}

void json_comparison(Json object, const Comparison *comparison) {
  const Machine *machine = stages_machine(comparison->stages, SIDE_COUNT);
  for (Side side = 0; side < SIDE_COUNT; side++)
    json_stage(json_object(object, SIDE_NAMES[side]), &comparison->stages[side]);
  json_verdicts(object, "verdicts", comparison->verdicts);
  if (has_code_on_both_sides(comparison))
    json_fill_change(json_object(object, "fill"), machine, comparison);
  else
    json_null(object, "fill");
  json_bool(object, "namesKept", comparison->names_kept);
  json_string(object, "caveat", comparison_caveat(object.arena, comparison));
  json_bank_list(object, "shownBanks", machine, compared_banks(comparison));
  Json banks = json_object(object, "banks"), blocks = json_array(object, "blocks");
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (used_banks(comparison->stages, SIDE_COUNT) >> bank & 1)
      json_bank(json_object(banks, bank_name(machine, bank)), comparison, bank);
  for (uint32_t i = 0; i < comparison->blocks.count; i++)
    json_block(json_object(blocks, NULL), comparison, &comparison->blocks.items[i]);
}

void json_difference(Json object, const FunctionDifference *difference) {
  const Pairing *pairing = &difference->pairing;
  json_function_name(object, pairing->name);
  if (is_on_one_side(pairing))
    json_string(object, "onlyIn", SIDE_NAMES[pairing->dumps[AFTER].count > 0]);
  if (difference->ends)
    json_verdicts(object, "ends", difference->ends);
  json_spilling(object, &difference->spilling);
  if (difference->history.count)
    json_history(json_object(object, "history"), pairing->name, &difference->history);
  if (difference->comparison)
    json_comparison(json_object(object, "comparison"), difference->comparison);
}

void json_choices(Json object, const Pairing *pairing) {
  Json choices = json_object(object, "choices");
  for (Side side = 0; side < SIDE_COUNT; side++)
    json_ids(choices, SIDE_NAMES[side], pairing->dumps[side]);
}
