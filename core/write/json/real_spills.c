#include "write/json/real_spills.h"

#include "analysis/peaks.h"
#include "analysis/spills/journeys.h"
#include "write/json/facts.h"

static const char *place_name(const RealSpills *spills, SpillKind kind) {
  const char *memory = has_waves(flow_machine(spills->flow)) ? "scratch" : "stack";
  return kind == SPILL_TO_MEMORY ? memory : kind == SPILL_TO_AGPRS ? "agpr" : "lane";
}

static Text name_of(const RealSpills *spills, Id place) {
  return place == NO_ID ? (Text){0} : spills->places.flow->function->registers.items[place].name;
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

static void json_origin(Json item, const Flow *flow, Id made_row, SourceLocation source) {
  json_id(item, "madeRow", made_row);
  json_id(item, "madeLine", row_line(flow, made_row));
  json_text_or_null(item, "opcode",
                    made_row == NO_ID ? (Text){0} : flow_row_instruction(flow, made_row)->opcode);
  if (!source.line) {
    json_null(item, "source");
    return;
  }
  Json place = json_object(item, "source");
  json_text(place, "file", source.file);
  json_id(place, "line", source.line);
  json_id(place, "column", source.column);
}

static void json_journey(Json item, Journey journey) {
  json_id(item, "nextRow", journey.next_row);
  json_id(item, "useRow", journey.use_row);
  json_id(item, "distance", journey.use_row == NO_ID ? NO_ID : journey.distance);
  json_id(item, "exits", journey.exits);
}

static void json_move(Json item, const RealSpills *spills, const SpillMove *move, Journey journey) {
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
  json_journey(item, journey);
}

static void json_value(Json item, const RealSpills *spills, const SpilledValue *value,
                       const Journey *journeys) {
  json_string(item, "place", place_name(spills, value->kind));
  json_string(item, "bank", bank_name(flow_machine(spills->flow), value->bank));
  json_text(item, "register", name_of(spills, value->made_in));
  json_id(item, "size", value->size);
  json_origin(item, spills->flow, value->made_row, value->source);
  json_traffic_fields(item, value->counts);
  Json stores = json_array(item, "stores"), reloads = json_array(item, "reloads"),
       uses = json_array(item, "uses");
  for (uint32_t i = 0; i < value->moves.count; i++) {
    const SpillMove *move = &spills->moves.items[value->moves.items[i]];
    json_id(move->reload ? reloads : stores, NULL, move->row);
    if (move->reload)
      json_id(uses, NULL, journeys[value->moves.items[i]].use_row);
  }
}

static void stream_moves_and_values(JsonStream *stream, const RealSpills *spills) {
  Arena *arena = arena_new(stream->out->arena);
  const Journey *journeys = journeys_of_moves(arena, spills);
  stream_array(stream, "moves");
  for (uint32_t i = 0; i < spills->moves.count; i++)
    json_move(json_object(stream_next(stream), NULL), spills, &spills->moves.items[i], journeys[i]);
  stream_close(stream);
  stream_array(stream, "values");
  for (uint32_t i = 0; i < spills->values.count; i++)
    json_value(json_object(stream_next(stream), NULL), spills, &spills->values.items[i], journeys);
  stream_close(stream);
  arena_free(arena);
}

void stream_real_spills(JsonStream *stream, const RealSpills *spills) {
  Json head = stream_next(stream);
  json_totals(json_array(head, "totals"), spills);
  json_bool(head, "inferred", spills->places.inferred);
  json_bool(head, "unsure", spills->places.unsure);
  json_id(head, "spillBytes", spills->spill_bytes);
  json_id(head, "privateBytes", spills->private_bytes);
  json_id(head, "worstRow", spills->worst_row);
  stream_moves_and_values(stream, spills);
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

void stream_demand(JsonStream *stream, const Demand *demand, Bank bank) {
  const Flow *flow = demand->spills->flow;
  Json head = stream_next(stream), peak = json_object(head, "peak");
  json_string(head, "bank", bank_name(flow_machine(flow), bank));
  json_id(peak, "demand", demand_peak(demand, bank).need);
  json_id(peak, "row", demand_peak(demand, bank).row);
  Json list = stream_array(stream, "demand");
  for (Id row = 0; row < flow->rows.list.count; row++) {
    enum { ROWS_AT_ONCE = 1024 };
    list = row % ROWS_AT_ONCE ? list : stream_next(stream);
    json_id(list, NULL, demand_in(demand, row, bank));
  }
  stream_close(stream);
}

void json_demand_at(Json object, const Demand *demand, Id row, Bank bank) {
  const RealSpills *spills = demand->spills;
  const Machine *machine = flow_machine(spills->flow);
  json_id(object, "row", row);
  json_string(object, "bank", bank_name(machine, bank));
  json_id(object, "demand", demand_in(demand, row, bank));
  DemandedList list = demanded_at(object.arena, demand, row, bank);
  const Journey *journeys = journeys_of_demanded(object.arena, spills, row, &list);
  Json values = json_array(object, "values");
  for (uint32_t i = 0; i < list.count; i++) {
    const Demanded *value = &list.items[i];
    bool waits = is_cell(&spills->places, value->place);
    Json item = json_object(values, NULL);
    json_text(item, "name", name_of(spills, value->place));
    json_id(item, "id", waits ? NO_ID : value->place);
    json_string(item, "bank", bank_name(machine, value->bank));
    json_id(item, "weight", value->weight);
    json_bool(item, "inSlot", waits);
    json_origin(item, spills->flow, value->made_row, made_source(spills, value->made_row));
    json_journey(item, journeys[i]);
  }
}
