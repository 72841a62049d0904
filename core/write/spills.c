// A spill plan as JSON and as terminal text.
#include "analysis/plan/plan.h"
#include "write/budget.h"
#include "write/json/facts.h"
#include "write/json/stream.h"
#include "write/text/cells.h"
#include "write/values.h"

enum { MOST_TRANSFERS_LISTED = 20 };

static const char NOTE[] =
    "This is what a next-use spiller would do, and no prediction of LLVM's greedy allocator.";

typedef struct {
  uint32_t spills, reloads, cheap_reloads;
} Counts;

typedef struct {
  Counts all;
  ARRAY(Counts) by_depth;
  uint32_t resulting_peak;
} Totals;

static const Register *moved_register(const Flow *flow, const Transfer *transfer) {
  return &flow->function->registers.items[transfer->reg];
}

static void count(Counts *counts, const Transfer *transfer) {
  counts->spills += !transfer->reload;
  counts->reloads += transfer->reload;
  counts->cheap_reloads += transfer->reload && transfer->cheap;
}

static Totals find_totals(Arena *arena, const Flow *flow, const SpillPlan *plan, Bank bank) {
  Totals totals = {.resulting_peak = plan->banks[bank].need ? 0 : flow->pressure.peaks[bank].need};
  for (Id row = 0; plan->banks[bank].need && row < flow->rows.list.count; row++)
    totals.resulting_peak = MAX(totals.resulting_peak, plan->banks[bank].need[row]);
  for (uint32_t i = 0; i < plan->transfers.count; i++) {
    const Transfer *transfer = &plan->transfers.items[i];
    if (moved_register(flow, transfer)->bank != bank)
      continue;
    while (totals.by_depth.count <= transfer->loop_depth)
      PUSH(arena, totals.by_depth, (Counts){0});
    count(&totals.all, transfer);
    count(&totals.by_depth.items[transfer->loop_depth], transfer);
  }
  return totals;
}

// The bank that a budget's name stands for, or NO_ID. `diagnostics` may be NULL.
static Bank budget_bank(const Flow *flow, const char *name, Diagnostics *diagnostics) {
  Bank bank = find_bank(flow_machine(flow), text_of(name));
  if (diagnostics && (bank == NO_ID || !flow->pressure.has_bank[bank]))
    diagnose(diagnostics, NU_WARNING, flow->function->place,
             "the budget for %s does nothing, since this function has no such bank%s", name,
             bank == BANK_REG ? "" : "; give one for reg");
  return bank;
}

// NULL when the budget is enough. `diagnostics` may be NULL.
static const char *check_budget(Arena *arena, const Flow *flow, const SpillPlan *plan, Bank bank,
                                uint32_t budget, Diagnostics *diagnostics) {
  if (plan->banks[bank].need)
    return NULL;
  Peak least = plan->banks[bank].least;
  const Instruction *instruction = flow_row_instruction(flow, least.row);
  const char *message =
      format_string(arena, "the budget %s=%u is too small: %.*s on line %u needs %u by itself",
                    bank_name(flow_machine(flow), bank), budget, TEXT_ARGS(instruction->opcode),
                    instruction->place.line, least.need);
  if (diagnostics)
    diagnose(diagnostics, NU_ERROR, instruction->place, "%s", message);
  return message;
}

static uint32_t transfer_line(const Flow *flow, const Transfer *transfer) {
  return transfer->row == NO_ID ? flow->function->blocks.items[transfer->block].place.line
                                : row_line(flow, transfer->row);
}

static void json_transfer(Json item, const Flow *flow, const Transfer *transfer) {
  const Register *reg = moved_register(flow, transfer), *registers = flow->function->registers.items;
  json_string(item, "kind", transfer->reload ? "reload" : "spill");
  json_text(item, "register", reg->name);
  json_id(item, "line", transfer_line(flow, transfer));
  json_id(item, "loopDepth", transfer->loop_depth);
  json_id(item, "row", transfer->row);
  json_id(item, "id", transfer->reg);
  json_string(item, "bank", bank_name(flow_machine(flow), reg->bank));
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

static void json_counts(Json object, Counts counts) {
  json_id(object, "spills", counts.spills);
  json_id(object, "reloads", counts.reloads);
  json_id(object, "cheapReloads", counts.cheap_reloads);
}

static void json_totals(Json object, const Flow *flow, const SpillPlan *plan, const BankLimits *limits,
                        Diagnostics *diagnostics) {
  Json banks = json_object(object, "budget");
  for (Id name = 0; name < BANK_NAME_COUNT; name++) {
    uint32_t budget = limits->by_name[name];
    if (budget == NO_ID)
      continue;
    Bank bank = budget_bank(flow, BANK_NAMES[name], diagnostics);
    bool has_bank = bank != NO_ID;
    Totals totals = has_bank ? find_totals(object.arena, flow, plan, bank) : (Totals){0};
    Peak least_budget = has_bank ? plan->banks[bank].least : (Peak){0, NO_ID};
    Json item = json_object(banks, BANK_NAMES[name]);
    json_id(item, "budget", budget);
    json_id(item, "peak", has_bank ? flow->pressure.peaks[bank].need : 0);
    json_id(item, "resultingPeak", totals.resulting_peak);
    Json least = json_object(item, "least");
    json_id(least, "budget", least_budget.need);
    json_id(least, "row", least_budget.row);
    json_id(least, "line", row_line(flow, least_budget.row));
    json_string(item, "error",
                has_bank ? check_budget(object.arena, flow, plan, bank, budget, diagnostics) : NULL);
    json_counts(item, totals.all);
    Json depths = json_array(item, "byDepth");
    for (uint32_t depth = 0; depth < totals.by_depth.count; depth++) {
      Counts counts = totals.by_depth.items[depth];
      if (!counts.spills && !counts.reloads)
        continue;
      Json level = json_object(depths, NULL);
      json_id(level, "loopDepth", depth);
      json_counts(level, counts);
    }
  }
}

void json_spills(Json function, Model *model, const BudgetOptions *options, Diagnostics *diagnostics) {
  if (!options->has_budget)
    return;
  SpillPlan plan = plan_spills(function.arena, model, &options->budget);
  json_totals(function, model->flow, &plan, &options->budget, diagnostics);
  Json list = json_array(function, "spills");
  for (uint32_t i = 0; i < plan.transfers.count; i++)
    json_transfer(json_object(list, NULL), model->flow, &plan.transfers.items[i]);
}

void write_spill_plan(Buffer *out, Model *model, const BudgetOptions *options) {
  const Flow *flow = model->flow;
  SpillPlan plan = plan_spills(out->arena, model, &options->budget);
  JsonStream stream = json_stream(out);
  Json head = stream_object(&stream, NULL);
  json_string(head, "model", model_name(model->kind));
  json_string(head, "note", NOTE);
  json_totals(head, flow, &plan, &options->budget, NULL);
  Json need = json_object(head, "need");
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (plan.banks[bank].need)
      json_ids(need, bank_name(flow_machine(flow), bank),
               (Ids){plan.banks[bank].need, flow->rows.list.count});
  stream_array(&stream, "spills");
  for (uint32_t i = 0; i < plan.transfers.count; i++)
    json_transfer(json_object(stream_next(&stream), NULL), flow, &plan.transfers.items[i]);
  stream_close(&stream);
  stream_close(&stream);
}

static void put_counts(Buffer *out, Counts counts) {
  put_format(out, "%u spill%s, %u reload%s", counts.spills, plural(counts.spills), counts.reloads,
             plural(counts.reloads));
  if (counts.cheap_reloads)
    put_format(out, " (%u of values that are cheap to make again)", counts.cheap_reloads);
  put_char(out, '\n');
}

static void put_transfer(Buffer *out, const Flow *flow, const Transfer *transfer) {
  const Block *blocks = flow->function->blocks.items;
  put_format(out, "    line %-6u depth %-2u %s ", transfer_line(flow, transfer), transfer->loop_depth,
             transfer->reload ? "reload" : "spill ");
  put_register(out, flow->function, transfer->reg, transfer->lanes);
  if (transfer->from != NO_ID)
    put_format(out, ", on the edge from bb.%u to bb.%u", blocks[transfer->from].number,
               blocks[transfer->to].number);
  else if (transfer->to != NO_ID)
    put(out, ", at the start");
  put(out, transfer->phi_result != NO_ID ? ", for a PHI" : "");
  put(out, transfer->cheap ? ", cheap to make again\n" : "\n");
}

// A long plan is cut down to its deepest loops, where it costs most.
static void put_bank_plan(Buffer *out, const Flow *flow, const SpillPlan *plan, Bank bank, Totals totals) {
  put_format(out, ", peak %u -> %u: ", flow->pressure.peaks[bank].need, totals.resulting_peak);
  put_counts(out, totals.all);
  uint32_t *listed = NEW_ARRAY(out->arena, uint32_t, totals.by_depth.count), room = MOST_TRANSFERS_LISTED;
  for (uint32_t depth = totals.by_depth.count; depth-- > 0;) {
    Counts counts = totals.by_depth.items[depth];
    listed[depth] = MIN(room, counts.spills + counts.reloads);
    room -= listed[depth];
    if (!counts.spills && !counts.reloads)
      continue;
    put_format(out, "    at loop depth %u: ", depth);
    put_counts(out, counts);
  }
  for (uint32_t i = 0; i < plan->transfers.count; i++) {
    const Transfer *transfer = &plan->transfers.items[i];
    if (moved_register(flow, transfer)->bank == bank && listed[transfer->loop_depth]) {
      listed[transfer->loop_depth]--;
      put_transfer(out, flow, transfer);
    }
  }
  if (totals.all.spills + totals.all.reloads > MOST_TRANSFERS_LISTED)
    put_format(out, "    and %u more, in no deeper loops; --format json lists all\n",
               totals.all.spills + totals.all.reloads - MOST_TRANSFERS_LISTED);
}

void put_budget_section(Buffer *out, Model *model, const BudgetOptions *options, bool color,
                        Diagnostics *diagnostics) {
  if (!options->has_budget)
    return;
  const Flow *flow = model->flow;
  Arena *arena = arena_new(out->arena);
  SpillPlan plan = plan_spills(arena, model, &options->budget);
  for (Id name = 0; name < BANK_NAME_COUNT; name++) {
    uint32_t budget = options->budget.by_name[name];
    if (budget == NO_ID)
      continue;
    Bank bank = budget_bank(flow, BANK_NAMES[name], diagnostics);
    put_heading(out, color, "Budget %s=%u", BANK_NAMES[name], budget);
    if (bank == NO_ID)
      put(out, ", peak 0 -> 0: 0 spills, 0 reloads\n");
    else if (check_budget(arena, flow, &plan, bank, budget, diagnostics))
      put_format(out, " is too small: line %u needs %u by itself\n",
                 row_line(flow, plan.banks[bank].least.row), plan.banks[bank].least.need);
    else
      put_bank_plan(out, flow, &plan, bank, find_totals(arena, flow, &plan, bank));
  }
  if (plan.transfers.count)
    put_format(out, "    %s\n", NOTE);
  arena_free(arena);
}
