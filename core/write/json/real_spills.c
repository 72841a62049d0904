#include "write/json/real_spills.h"

#include "analysis/peaks.h"
#include "analysis/spills/use_distances.h"
#include "write/json/facts.h"
#include "write/json/variable.h"

static const char *place_name(const RealSpills *spills, SpillKind kind) {
  const char *memory = has_waves(flow_machine(spills->flow)) ? "scratch" : "stack";
  return kind == SPILL_TO_MEMORY ? memory : kind == SPILL_TO_AGPRS ? "agpr" : "lane";
}

static Text name_of(const RealSpills *spills, Id holder) {
  return holder == NO_ID ? (Text){0} : spills->holders.flow->function->registers.items[holder].name;
}

void json_traffic_fields(Json object, SpillTraffic traffic) {
  json_id(object, "stored", traffic.stored);
  json_id(object, "reloaded", traffic.reloaded);
  json_id(object, "storedInLoops", traffic.stored_in_loops);
  json_id(object, "reloadedInLoops", traffic.reloaded_in_loops);
}

static void json_totals(Json list, const RealSpills *spills) {
  for (SpillKind kind = 0; kind < SPILL_KIND_COUNT; kind++) {
    if (!has_traffic(spills->totals[kind]))
      continue;
    Json item = json_object(list, NULL);
    json_string(item, "place", place_name(spills, kind));
    json_traffic_fields(item, spills->totals[kind]);
    Json depths = json_array(item, "byDepth");
    for (uint32_t depth = 0; depth < spills->depth_count; depth++) {
      if (!has_traffic(spills->by_depth[kind][depth]))
        continue;
      Json at_depth = json_object(depths, NULL);
      json_id(at_depth, "loopDepth", depth);
      json_id(at_depth, "stored", spills->by_depth[kind][depth].stored);
      json_id(at_depth, "reloaded", spills->by_depth[kind][depth].reloaded);
    }
  }
}

static void json_origin(Json item, const Charges *charges, Id made_row) {
  const Flow *flow = charges->full->spills->flow;
  SourceLocation source = made_source(charges->full->spills, made_row);
  json_variable(item, variable_of(&charges->variables, row_maker(charges, made_row)));
  json_id(item, "madeRow", made_row);
  json_id(item, "madeLine", row_line(flow, made_row));
  json_text_or_null(item, "opcode",
                    made_row == NO_ID ? (Text){0} : flow_row_instruction(flow, made_row)->opcode);
  if (!source.line) {
    json_null(item, "source");
    return;
  }
  Json holder = json_object(item, "source");
  json_text(holder, "file", source.file);
  json_id(holder, "line", source.line);
  json_id(holder, "column", source.column);
}

static void json_use_distance(Json item, UseDistance use) {
  json_id(item, "nextRow", use.next_row);
  json_id(item, "useRow", use.use_row);
  json_id(item, "distance", use.use_row == NO_ID ? NO_ID : use.distance);
  json_id(item, "exits", use.exits);
}

static void json_move(Json item, const RealSpills *spills, const SpillMove *move, UseDistance use) {
  const SpilledValue *value = &spills->values.items[move->value];
  json_id(item, "row", move->row);
  json_id(item, "line", row_line(spills->flow, move->row));
  json_string(item, "kind", move->reload ? "reload" : "store");
  json_string(item, "place", place_name(spills, value->kind));
  json_string(item, "bank", bank_name(flow_machine(spills->flow), value->bank));
  json_id(item, "size", move->size);
  json_id(item, "loopDepth", move->loop_depth);
  json_text_or_null(item, "register", name_of(spills, move->reg));
  json_id(item, "id", move->reg);
  json_text(item, "slot", name_of(spills, move->home));
  json_id(item, "value", move->value);
  json_use_distance(item, use);
}

static void json_value(Json item, const Charges *charges, const SpilledValue *value,
                       const UseDistance *uses) {
  const RealSpills *spills = charges->full->spills;
  json_string(item, "place", place_name(spills, value->kind));
  json_string(item, "bank", bank_name(flow_machine(spills->flow), value->bank));
  json_text(item, "register", name_of(spills, value->made_in));
  json_id(item, "size", value->size);
  json_origin(item, charges, value->made_row);
  json_traffic_fields(item, value->counts);
  Json stores = json_array(item, "stores"), reloads = json_array(item, "reloads"),
       use_rows = json_array(item, "uses");
  for (uint32_t i = 0; i < value->moves.count; i++) {
    const SpillMove *move = &spills->moves.items[value->moves.items[i]];
    json_id(move->reload ? reloads : stores, NULL, move->row);
    if (move->reload)
      json_id(use_rows, NULL, uses[value->moves.items[i]].use_row);
  }
}

static void stream_moves_and_values(JsonStream *stream, const Charges *charges) {
  const RealSpills *spills = charges->full->spills;
  Arena *arena = arena_new(stream->out->arena);
  const UseDistance *uses = uses_after_moves(arena, spills);
  stream_array(stream, "moves");
  for (uint32_t i = 0; i < spills->moves.count; i++)
    json_move(json_object(stream_next(stream), NULL), spills, &spills->moves.items[i], uses[i]);
  stream_close(stream);
  stream_array(stream, "values");
  for (uint32_t i = 0; i < spills->values.count; i++)
    json_value(json_object(stream_next(stream), NULL), charges, &spills->values.items[i], uses);
  stream_close(stream);
  arena_free(arena);
}

void stream_real_spills(JsonStream *stream, const Charges *charges) {
  const RealSpills *spills = charges->full->spills;
  Json head = stream_next(stream);
  json_totals(json_array(head, "totals"), spills);
  json_bool(head, "inferred", spills->holders.inferred);
  json_bool(head, "unsure", spills->holders.unsure);
  json_bool(head, "withinBlocks", spills->holders.within_blocks);
  json_id(head, "spillBytes", spills->spill_bytes);
  json_id(head, "privateBytes", spills->private_bytes);
  json_id(head, "worstRow", spills->worst_row);
  stream_moves_and_values(stream, charges);
  stream_array(stream, "blocks");
  for (Id block = 0; block < spills->flow->function->blocks.count; block++)
    if (has_traffic(spills->by_block[block])) {
      Json item = json_object(stream_next(stream), NULL);
      json_id(item, "block", block);
      json_id(item, "stored", spills->by_block[block].stored);
      json_id(item, "reloaded", spills->by_block[block].reloaded);
    }
  stream_close(stream);
  stream_array(stream, "lines");
  for (uint32_t i = 0; i < spills->lines.count; i++) {
    Json item = json_object(stream_next(stream), NULL);
    json_text(item, "file", spills->lines.items[i].source.file);
    json_id(item, "line", spills->lines.items[i].source.line);
    json_traffic_fields(item, spills->lines.items[i].counts);
  }
  stream_close(stream);
}

void stream_full_pressure(JsonStream *stream, const FullPressure *full, Bank bank) {
  const Flow *flow = full->spills->flow;
  Json head = stream_next(stream), peak = json_object(head, "peak");
  json_string(head, "bank", bank_name(flow_machine(flow), bank));
  json_id(peak, "demand", full_peak(full, bank).need);
  json_id(peak, "row", full_peak(full, bank).row);
  Json list = stream_array(stream, "demand");
  for (Id row = 0; row < flow->rows.list.count; row++) {
    enum { ROWS_AT_ONCE = 1024 };
    list = row % ROWS_AT_ONCE ? list : stream_next(stream);
    json_id(list, NULL, full_pressure_at(full, row, bank));
  }
  stream_close(stream);
}

void json_live_values(Json object, const Charges *charges, Id row, Bank bank) {
  const FullPressure *full = charges->full;
  const RealSpills *spills = full->spills;
  const Machine *machine = flow_machine(spills->flow);
  json_id(object, "row", row);
  json_string(object, "bank", bank_name(machine, bank));
  json_id(object, "demand", full_pressure_at(full, row, bank));
  LiveValues list = live_values_at(object.arena, full, row, bank);
  const UseDistance *uses = uses_of_live_values(object.arena, spills, row, &list);
  Json values = json_array(object, "values");
  for (uint32_t i = 0; i < list.count; i++) {
    const LiveValue *value = &list.items[i];
    bool waits = is_cell(&spills->holders, value->holder);
    Json item = json_object(values, NULL);
    json_text(item, "name", name_of(spills, value->holder));
    json_id(item, "id", waits ? NO_ID : value->holder);
    json_string(item, "bank", bank_name(machine, value->bank));
    json_id(item, "weight", value->weight);
    json_bool(item, "inSlot", waits);
    json_origin(item, charges, value->made_row);
    json_use_distance(item, uses[i]);
  }
}
