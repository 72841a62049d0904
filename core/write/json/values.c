#include "write/json/values.h"

#include "write/json/facts.h"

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
  json_text(def, "opcode", flow_row_instruction(flow, value.def_row)->opcode);
  return item;
}

void json_sources(Json object, const Flow *flow, Id row) {
  Values values = {0};
  add_values_of_all_banks(object.arena, &values, flow, row);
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
