#include "write/json/values.h"

#include "write/json/facts.h"

Json json_value_in(Json array, const Flow *flow, Value value, Bank bank) {
  const Register *reg = &flow->function->registers.items[value.reg];
  Json item = json_object(array, NULL);
  json_text(item, "register", reg->name);
  json_id(item, "id", value.reg);
  json_string(item, "bank", bank_name(flow_machine(flow), bank));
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

Json json_value(Json array, const Flow *flow, Value value) {
  return json_value_in(array, flow, value, flow->function->registers.items[value.reg].bank);
}
