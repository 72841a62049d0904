#include "write/json/budget.h"

#include "analysis/peaks.h"
#include "write/json/facts.h"
#include "write/json/stream.h"

static void json_transfer(Json item, const Budget *budget, const Transfer *transfer) {
  const Flow *flow = budget->model->flow;
  const Register *registers = budget->function->registers.items, *reg = &registers[transfer->reg];
  json_string(item, "kind", transfer->reload ? "reload" : "spill");
  json_text(item, "register", reg->name);
  json_id(item, "line", transfer_line(flow, transfer));
  json_id(item, "loopDepth", transfer->loop_depth);
  json_id(item, "row", transfer->row);
  json_id(item, "id", transfer->reg);
  json_string(item, "bank", bank_name(flow_machine(flow), transfer->bank));
  json_id(item, "weight", register_weight(reg, transfer->lanes));
  if (transfer->lanes != reg->lanes)
    json_lanes(item, "lanes", reg, transfer->lanes);
  json_bool(item, "cheap", transfer->cheap);
  if (transfer->to != NO_ID) {
    Json edge = json_object(item, "edge");
    if (transfer->from == NO_ID)
      json_null(edge, "from");
    else
      json_block_name(edge, "from", flow->function, transfer->from);
    json_block_name(edge, "to", flow->function, transfer->to);
  }
  if (transfer->phi_result != NO_ID) {
    Json phi = json_object(item, "phi");
    json_text(phi, "result", registers[transfer->phi_result].name);
    json_text(phi, "operand", registers[transfer->phi_operand].name);
  }
}

static void json_counts(Json object, TransferCounts counts) {
  json_id(object, "spills", counts.spills);
  json_id(object, "reloads", counts.reloads);
  json_id(object, "cheapReloads", counts.cheap_reloads);
  json_id(object, "stored", counts.stored);
  json_id(object, "reloaded", counts.reloaded);
  json_id(object, "cheapReloaded", counts.cheap_reloaded);
}

static void json_bank_budget(Json item, const Flow *flow, const BankBudget *bank) {
  json_id(item, "budget", bank->budget);
  json_id(item, "peak", bank->peak);
  json_id(item, "resultingPeak", bank->resulting_peak);
  json_bool(item, "replanned", bank->replanned);
  Json least = json_object(item, "least");
  json_id(least, "budget", bank->least.need);
  json_id(least, "row", bank->least.row);
  json_id(least, "line", row_line(flow, bank->least.row));
  json_string(item, "error", bank->error);
  json_counts(item, bank->all);
  Json depths = json_array(item, "byDepth");
  for (uint32_t depth = 0; depth < bank->by_depth.count; depth++) {
    TransferCounts counts = bank->by_depth.items[depth];
    if (!counts.spills && !counts.reloads)
      continue;
    Json level = json_object(depths, NULL);
    json_id(level, "loopDepth", depth);
    json_counts(level, counts);
  }
}

static void json_totals(Json object, const Budget *budget) {
  Json banks = json_object(object, "budget");
  for (uint32_t i = 0; i < budget->banks.count; i++)
    json_bank_budget(json_object(banks, budget->banks.items[i].name), budget->model->flow,
                     &budget->banks.items[i]);
}

void json_budget(Json function, const Budget *budget) {
  json_totals(function, budget);
  Json list = json_array(function, "spills");
  for (uint32_t i = 0; i < budget->plan.transfers.count; i++)
    json_transfer(json_object(list, NULL), budget, &budget->plan.transfers.items[i]);
}

void put_spill_plan(Buffer *out, const Budget *budget) {
  const Flow *flow = budget->model->flow;
  const SpillPlan *plan = &budget->plan;
  JsonStream stream = json_stream(out);
  Json head = stream_object(&stream, NULL);
  json_string(head, "model", model_name(budget->model->kind));
  json_string(head, "note", PLAN_NOTE);
  json_totals(head, budget);
  Json need = json_object(head, "need");
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (plan->banks[bank].need)
      json_ids(need, bank_name(flow_machine(flow), bank),
               (Ids){plan->banks[bank].need, flow->rows.list.count});
  stream_array(&stream, "spills");
  for (uint32_t i = 0; i < plan->transfers.count; i++)
    json_transfer(json_object(stream_next(&stream), NULL), budget, &plan->transfers.items[i]);
  stream_close(&stream);
  stream_close(&stream);
}
