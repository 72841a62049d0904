#include "write/json/banks.h"

#include "analysis/peaks.h"
#include "write/json/real_spills.h"

const char *outcome_name(Outcome outcome) {
  static const char *const OUTCOMES[] = {[OUTCOME_UNKNOWN] = "unknown",
                                         [OUTCOME_FITS] = "fits",
                                         [OUTCOME_TIGHT] = "tight",
                                         [OUTCOME_SPILLS] = "spills",
                                         [OUTCOME_CANNOT_LAUNCH] = "cannot-launch"};
  return OUTCOMES[outcome];
}

Json json_traffic(Json parent, const char *key, const SpillTraffic *traffic) {
  if (!traffic) {
    json_null(parent, key);
    return (Json){0};
  }
  Json object = json_object(parent, key);
  json_traffic_fields(object, *traffic);
  return object;
}

static void json_call(Json parent, const Flow *flow, const FileVerdict *file) {
  CallPressure call = file->calls.call;
  if (call.row == NO_ID) {
    json_null(parent, "call");
    return;
  }
  Json object = json_object(parent, "call");
  json_id(object, "row", call.row);
  json_id(object, "line", row_line(flow, call.row));
  json_text_or_null(object, "callee", call.callee);
  json_id(object, "live", call.live);
  json_id(object, "kept", call.kept);
  json_id(object, "keptBits", call.kept_bits ? call.kept_bits : NO_ID);
  json_id(object, "over", call.over);
  Json values = json_array(object, "values");
  for (uint32_t i = 0; i < file->across_call.count; i++)
    json_text(values, NULL, flow->function->registers.items[file->across_call.items[i].reg].name);
}

void json_bank_records(Json record, const Verdict *verdict) {
  if (verdict_gpu(verdict) || !verdict->file_count)
    return;
  const Flow *flow = verdict->slot_flow;
  Json banks = json_object(record, "banks");
  for (uint32_t i = 0; i < verdict->file_count; i++) {
    const FileVerdict *file = &verdict->files[i];
    Json item = json_object(banks, bank_name(flow_machine(flow), file->bank));

    json_string(
        item, "outcome",
        outcome_name(!verdict->doubt || file->outcome == OUTCOME_SPILLS ? file->outcome : OUTCOME_UNKNOWN));
    json_id(item, "demand", file->pressure.need);
    json_id(item, "cap", file->limit.registers);
    json_id(item, "over", registers_over(file));
    json_id(item, "row", file->pressure.need ? file->pressure.row : NO_ID);
    json_id(item, "line", file->pressure.need ? row_line(flow, file->pressure.row) : NO_ID);
    json_traffic(item, "spills", &file->traffic);
    json_call(item, flow, file);
    json_id(item, "crowdedCalls", file->calls.calls_over);
  }
}
