#include "write/json/facts.h"

Json json_diagnostics(Json parent, const Diagnostics *diagnostics) {
  Json list = json_array(parent, "diagnostics");
  for (uint32_t i = 0; i < diagnostics->list.count; i++) {
    const NuDiagnostic *diagnostic = &diagnostics->list.items[i];
    Json item = json_object(list, NULL);
    json_string(item, "severity", severity_name(diagnostic->severity));
    json_id(item, "line", diagnostic->line ? diagnostic->line : NO_ID);
    json_id(item, "column", diagnostic->line ? MAX(diagnostic->column, 1) : NO_ID);
    json_string(item, "message", diagnostic->message);
    if (diagnostic->command)
      json_string(item, "command", diagnostic->command);
    if (diagnostic->function)
      json_string(item, "function", diagnostic->function);
  }
  return list;
}

void json_block_name(Json parent, const char *key, const Function *function, Id block) {
  json_text(parent, key, function->blocks.items[block].name);
}

void json_bank_list(Json parent, const char *key, const Machine *machine, BankList banks) {
  Json list = json_array(parent, key);
  for (uint32_t i = 0; i < banks.count; i++)
    json_string(list, NULL, bank_name(machine, banks.items[i]));
}

void json_by_bank(Json parent, const char *key, const Flow *flow, const uint32_t counts[BANK_COUNT]) {
  Json object = json_object(parent, key);
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (flow->pressure.has_bank[bank])
      json_integer(object, bank_name(flow_machine(flow), bank), counts[bank]);
}

void json_peaks(Json parent, const Flow *flow) {
  Json peaks = json_object(parent, "peaks");
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    if (!flow->pressure.has_bank[bank])
      continue;
    Peak peak = flow->pressure.peaks[bank];
    Json item = json_object(peaks, bank_name(flow_machine(flow), bank));
    json_integer(item, "need", peak.need);
    json_id(item, "row", peak.row);
    if (peak.row == NO_ID) {
      json_null(item, "line");
      json_null(item, "block");
    } else {
      json_integer(item, "line", flow_row_instruction(flow, peak.row)->position.line);
      json_block_name(item, "block", flow->function, flow_row_instruction(flow, peak.row)->block);
    }
  }
}

void json_position(Json object, SourceLocation source) {
  json_text_or_null(object, "file", source.file);
  json_id(object, "line", source.line ? source.line : NO_ID);
}

void json_row_text(Json parent, const Flow *flow, Id row) {
  const Instruction *instruction = flow_row_instruction(flow, row);
  json_integer(parent, "line", instruction->position.line);
  json_text(parent, "text", instruction->text);
  if (instruction->source.line) {
    Json source = json_object(parent, "source");
    json_text(source, "file", instruction->source.file);
    json_integer(source, "line", instruction->source.line);
    json_integer(source, "column", instruction->source.column);
  }
}

void json_row_pressure(Json parent, const Flow *flow, Id row) {
  json_by_bank(parent, "pressure", flow, flow->pressure.of_row[row].pressure);
  json_by_bank(parent, "need", flow, flow->pressure.of_row[row].need);
}

void json_distance(Json parent, const Model *model, const NextUse *next_use) {
  if (next_use->reason) {
    json_null(parent, "distance");
    json_string(parent, "reason", next_use->reason);
    return;
  }
  json_integer(parent, "distance", next_use->distance);
  if (model->kind == MODEL_EXACT)
    json_integer(parent, "exits", next_use->exits);
}

void json_lanes(Json parent, const char *key, const Register *reg, Lanes lanes) {
  Buffer name = {.arena = parent.arena};
  put_lanes(&name, reg->lane_kind, lanes, reg->lanes);
  json_string(parent, key, buffer_string(&name));
}
