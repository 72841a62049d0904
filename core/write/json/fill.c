#include "write/json/fill.h"

#include "analysis/fill/inlined_calls.h"
#include "analysis/fill/variable_costs.h"
#include "analysis/peaks.h"
#include "read/sources/sources.h"
#include "write/json/facts.h"
#include "write/json/real_spills.h"
#include "write/json/values.h"
#include "write/json/variable.h"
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
  json_variable(item, variable_of(&charges->variables, filler->maker));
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

static void json_group(Json item, const Fill *fill, const FillGroup *group, bool with_values) {
  json_id(item, "size", group->size);
  json_id(item, "spilled", group->spilled);
  if (!with_values)
    return;
  Json values = json_array(item, "values");
  for (uint32_t i = 0; i < group->fillers.count; i++)
    json_filler(values, fill->charges, &group->fillers.items[i]);
}

// A report may be passed on, so it has none of the user's source.
static void json_quoted_line(Json item, const Fill *fill, SourceLocation source, bool with_values) {
  json_source_line(item, source);
  if (with_values)
    json_text_or_null(item, "text", source_line_text(fill->charges->flow->function->sources, source));
}

static void json_calls(Json list, const Fill *fill, const FillGroup *group, bool with_values) {
  InlinedCalls calls = find_inlined_calls(list.arena, fill->charges, group->fillers);
  for (uint32_t i = 0; i < calls.count; i++) {
    Json item = json_object(list, NULL);
    json_quoted_line(item, fill, calls.items[i].source, with_values);
    json_id(item, "depth", calls.items[i].depth);
    json_id(item, "size", calls.items[i].size);
    json_id(item, "spilled", calls.items[i].spilled);
  }
}

static void json_variable_costs(Json list, const Fill *fill, bool with_values) {
  VariableCosts costs = find_variable_costs(list.arena, fill);
  for (uint32_t i = 0; i < costs.count; i++) {
    const VariableCost *cost = &costs.items[i];
    Json item = json_object(list, NULL);
    json_variable(item, cost->variable);
    json_source_line(item, cost->source);
    json_string(item, "kind", cost->group.fillers.count ? KIND_NAMES[main_kind(&cost->group)] : NULL);
    json_traffic_fields(item, cost->spills);
    json_group(item, fill, &cost->group, with_values);
  }
}

void json_fill(Json object, const Fill *fill, bool with_values) {
  json_fill_head(object, fill);
  Json kinds = json_array(object, "kinds"), lines = json_array(object, "lines");
  for (uint32_t i = 0; i < fill->groups[BY_KIND].count; i++) {
    const FillGroup *group = &fill->groups[BY_KIND].items[i];
    Json item = json_object(kinds, NULL);
    json_fill_kind(item, group->key);
    json_group(item, fill, group, with_values);
  }
  for (uint32_t i = 0; i < fill->groups[BY_LINE].count; i++) {
    const FillGroup *group = &fill->groups[BY_LINE].items[i];
    Json item = json_object(lines, NULL);
    json_quoted_line(item, fill, group->source, with_values);
    json_variable(item, main_variable(fill->charges, group->fillers));
    json_group(item, fill, group, with_values);
    json_calls(json_array(item, "calls"), fill, group, with_values);
  }
  json_variable_costs(json_array(object, "variables"), fill, with_values);
}

void json_private_lines(Json list, const Charges *charges, PrivateLines lines) {
  for (uint32_t i = 0; i < lines.count; i++) {
    const PrivateLine *line = &lines.items[i];
    Json item = json_object(list, NULL);
    json_source_line(item, line->source);
    json_id(item, "row", line->row);
    json_id(item, "inputLine", row_line(charges->flow, line->row));
    json_id(item, "loads", line->loads);
    json_id(item, "stores", line->stores);
    json_id(item, "loopDepth", line->loop_depth);
    json_bool(item, "runTimeIndex", line->has_run_time_index);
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
    json_traffic_fields(item, cost->spills);
  }
  const ChargedLines *lines = &costs->peak.charges->lines;
  Json code = json_array(object, "code");
  for (Id line = 0; line < lines->list.count; line++) {
    if (costs->code_rows[line] == NO_ID)
      continue;
    Json item = json_object(code, NULL);
    json_position(item, lines->list.items[line]);
    json_id(item, "row", costs->code_rows[line]);
    json_bool(item, "hasSource",
              source_line_count(costs->peak.charges->flow->function->sources, lines->list.items[line].file));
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
