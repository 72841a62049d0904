#include "write/json/fill.h"

#include "analysis/peaks.h"
#include "write/json/facts.h"
#include "write/json/values.h"
#include "write/words/fill.h"

static const char *const KIND_NAMES[FILL_KIND_COUNT + 1] = {
    [FILL_CARRIED] = "carried", [FILL_INVARIANT] = "invariant", [FILL_PASSING] = "passing",
    [FILL_LOADED] = "loaded",   [FILL_SHORT] = "short-lived",   [FILL_STRAIGHT] = "outside-loops"};

void json_source_line(Json object, SourceLocation source) {
  json_position(object, source);
  json_string(object, "label", source_line_label(object.arena, source));
}

const char *fill_kind_name(FillKind kind) {
  return KIND_NAMES[kind];
}

void json_fill_kind(Json object, FillKind kind) {
  json_string(object, "kind", KIND_NAMES[kind]);
  json_string(object, "label", fill_kind_label(kind));
}

static void json_filler(Json list, const Charges *charges, const Filler *filler) {
  Json item = json_value_in(list, charges->flow, filler->value, filler->bank);
  json_bool(item, "spilled", filler->spilled);
  json_string(item, "kind", KIND_NAMES[filler->kind]);
  if (filler->line == NO_ID)
    json_null(item, "source");
  else
    json_position(json_object(item, "source"), charges->lines.list.items[filler->line]);
}

static void json_fill_head(Json object, const Fill *fill) {
  const Machine *machine = flow_machine(fill->charges->flow);
  json_id(object, "row", fill->row);
  json_bank_list(object, "banks", machine, order_banks(machine, fill->banks));
  json_id(object, "total", fill->total);
  json_id(object, "spilled", fill->spilled);
  json_bool(object, "located", has_source_lines(fill->groups[BY_LINE]));
  json_id(object, "borrowing", fill->borrowing);
}

void json_fill(Json object, const Fill *fill) {
  json_fill_head(object, fill);
  for (Grouping grouping = BY_KIND; grouping <= BY_LINE; grouping++) {
    Json list = json_array(object, grouping == BY_KIND ? "kinds" : "lines");
    for (uint32_t i = 0; i < fill->groups[grouping].count; i++) {
      const FillGroup *group = &fill->groups[grouping].items[i];
      Json item = json_object(list, NULL);
      if (grouping == BY_KIND)
        json_fill_kind(item, group->key);
      else
        json_source_line(item, group->source);
      json_id(item, "size", group->size);
      json_id(item, "spilled", group->spilled);
      Json values = json_array(item, "values");
      for (uint32_t j = 0; j < group->fillers.count; j++)
        json_filler(values, fill->charges, &group->fillers.items[j]);
    }
  }
}

void json_bands(Json object, const Machine *machine, const Bands *bands) {
  json_bank_list(object, "banks", machine, order_banks(machine, bands->banks));
  json_ids(object, "rows", (Ids){bands->rows.items, bands->rows.count});
  Json list = json_array(object, "bands");
  for (uint32_t i = 0; i < bands->bands.count; i++) {
    const Band *band = &bands->bands.items[i];
    Json item = json_object(list, NULL);
    if (bands->grouping == BY_KIND) {
      json_fill_kind(item, band->key);
    } else {
      json_position(item, band->source);
      json_string(item, "label",
                  band->key == NO_ID && i ? "other" : source_line_label(object.arena, band->source));
    }
    json_ids(item, "sizes", (Ids){band->sizes, bands->rows.count});
  }
}

void json_line_costs(Json object, const LineCosts *costs) {
  json_fill_head(object, &costs->peak);
  Json list = json_array(object, "lines");
  for (uint32_t i = 0; i < costs->lines.count; i++) {
    const LineCost *cost = &costs->lines.items[i];
    Json item = json_object(list, NULL);
    json_source_line(item, cost->source);
    json_id(item, "size", cost->size);
    json_id(item, "spilled", cost->spilled);
    json_string(item, "kind", KIND_NAMES[cost->kind]);
    json_id(item, "row", cost->row);
    json_id(item, "stored", cost->spills.stored);
    json_id(item, "reloaded", cost->spills.reloaded);
    json_id(item, "storedInLoops", cost->spills.stored_in_loops);
    json_id(item, "reloadedInLoops", cost->spills.reloaded_in_loops);
  }
  const ChargedLines *lines = &costs->peak.charges->lines;
  Json code = json_array(object, "code");
  for (Id line = 0; line < lines->list.count; line++) {
    if (costs->code_rows[line] == NO_ID)
      continue;
    Json item = json_object(code, NULL);
    json_position(item, lines->list.items[line]);
    json_id(item, "row", costs->code_rows[line]);
  }
}

void json_sources(Json object, const Flow *flow, Id row, FillGroups groups) {
  json_id(object, "row", row);
  json_bool(object, "located", has_source_lines(groups));
  json_by_bank(object, "total", flow, flow->pressure.of_row[row].need);
  Json list = json_array(object, "groups");
  for (uint32_t i = 0; i < groups.count; i++) {
    const FillGroup *group = &groups.items[i];
    Json item = json_object(list, NULL);
    json_position(item, group->source);
    Json weight = json_object(item, "weight"), members = json_array(item, "values");
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
      if (group->of_bank[bank])
        json_id(weight, bank_name(flow_machine(flow), bank), group->of_bank[bank]);
    for (uint32_t j = 0; j < group->fillers.count; j++)
      json_value(members, flow, group->fillers.items[j].value);
  }
}
