#include "write/values.h"

#include "write/budget.h"
#include "write/json/facts.h"
#include "write/text/cells.h"

enum { MOST_NAMES = 8, MOST_SOURCE_LINES = 8 };

Json json_value(Json array, const Flow *flow, Value value) {
  const Register *reg = &flow->function->registers.items[value.reg];
  Json item = json_object(array, NULL);
  json_text(item, "register", reg->name);
  json_id(item, "id", value.reg);
  json_string(item, "bank", bank_name(flow_machine(flow), reg->bank));
  json_id(item, "weight", value.weight);
  if (value.def_row == NO_ID) {
    json_null(item, "def");
    return item;
  }
  Json def = json_object(item, "def");
  json_id(def, "row", value.def_row);
  json_row_text(def, flow, value.def_row);
  return item;
}

void json_sources(Json object, const Flow *flow, Id row) {
  Values values = {0};
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    add_needed_values(object.arena, &values, flow, row, bank);
  SourceGroups groups = group_by_source(object.arena, flow, &values);
  json_id(object, "row", row);
  json_bool(object, "located", groups.count && groups.items[0].source.line);
  Json list = json_array(object, "groups");
  for (uint32_t i = 0; i < groups.count; i++) {
    const SourceGroup *group = &groups.items[i];
    Json item = json_object(list, NULL);
    json_text_or_null(item, "file", group->source.file);
    json_id(item, "line", group->source.line ? group->source.line : NO_ID);
    Json weight = json_object(item, "weight"), members = json_array(item, "values");
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
      if (group->weights[bank])
        json_id(weight, bank_name(flow_machine(flow), bank), group->weights[bank]);
    for (uint32_t j = 0; j < group->values.count; j++)
      json_value(members, flow, group->values.items[j]);
  }
}

void put_value_names(Buffer *out, const Flow *flow, const Values *values, uint32_t count) {
  for (uint32_t i = 0; i < MIN(count, MOST_NAMES); i++) {
    put(out, i ? ", " : "");
    put_shown(out, flow->function->registers.items[values->items[i].reg].name);
  }
  if (count > MOST_NAMES)
    put_format(out, " and %u more", count - MOST_NAMES);
}

void put_heading(Buffer *out, bool color, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *heading = format_string_from(out->arena, format, arguments);
  va_end(arguments);
  put(out, "\n  ");
  put_style(out, color, STYLE_ACCENT);
  put(out, heading);
  put_style(out, color, STYLE_PLAIN);
}

void put_sources_section(Buffer *out, const Flow *flow, Bank bank, bool color) {
  Arena *arena = arena_new(out->arena);
  Values values = {0};
  add_needed_values(arena, &values, flow, flow->pressure.peaks[bank].row, bank);
  SourceGroups groups = group_by_source(arena, flow, &values);
  if (groups.count && groups.items[0].source.line) {
    put_heading(out, color, "The %s peak by source line", bank_title(flow_machine(flow), bank));
    uint32_t rest = flow->pressure.peaks[bank].need;
    for (uint32_t i = 0; i < MIN(groups.count, MOST_SOURCE_LINES) && groups.items[i].source.line; i++) {
      const SourceGroup *group = &groups.items[i];
      put_format(out, "\n    %4u  ", group->total);
      put_source_location(out, (SourceLocation){group->source.file, group->source.line, 0});
      put(out, "  ");
      put_value_names(out, flow, &group->values, group->values.count);
      rest -= group->total;
    }
    if (rest)
      put_format(out, "\n    %4u  elsewhere, or without a location", rest);
    put_char(out, '\n');
  }
  arena_free(arena);
}
