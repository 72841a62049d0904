#include "write/json/row_details.h"

#include "analysis/user_source.h"
#include "write/json/facts.h"
#include "write/json/stream.h"

static Json add_row(Json list, const Flow *flow, Id row) {
  Json item = json_object(list, NULL);
  json_integer(item, "row", row);
  json_integer(item, "block", flow->rows.list.items[row].block);
  json_row_text(item, flow, row);
  json_text(item, "opcode", flow_row_instruction(flow, row)->opcode);
  SourceLocation user_source = user_location(flow_row_instruction(flow, row)->source);
  if (user_source.line)
    json_position(json_object(item, "userSource"), user_source);
  return item;
}

void put_row_texts(Buffer *out, const Flow *flow, Id first, Id end) {
  JsonStream stream = json_stream(out);
  stream_array(&stream, NULL);
  for (Id row = first; row < end; row++)
    add_row(stream_next(&stream), flow, row);
  stream_close(&stream);
}

static void add_next_use(Json item, const Model *model, const NextUse *next_use) {
  static const char *const kinds[] = {[DISTANCE_PLAIN] = "plain",
                                      [DISTANCE_LOOP_WEIGHTED] = "loop-weighted",
                                      [DISTANCE_OVERFLOWED] = "overflowed"};
  json_distance(item, model, next_use);
  json_string(item, "kind", kinds[next_use->kind]);
  json_id(item, "useRow", next_use->use_row);
}

static void add_defs_and_uses(Json item, const Flow *flow, Id row_id) {
  const Row *row = &flow->rows.list.items[row_id];
  Json defs = json_array(item, "defs"), uses = json_array(item, "uses");
  for (Id id = row->first_access; id < row->first_access + row->access_count; id++) {
    const Access *access = &flow->rows.accesses.items[id];
    if (access->written)
      json_integer(defs, NULL, access->reg);
    if (access->read)
      json_integer(uses, NULL, access->reg);
  }
  const Instruction *instruction = flow_row_instruction(flow, row_id);
  for (uint32_t i = 0; instruction->phi && i < instruction->operand_count; i++) {
    const Operand *operand = &flow->function->operands.items[instruction->first_operand + i];
    if (!(operand->flags & (OPERAND_DEF | OPERAND_UNDEF)))
      json_integer(uses, NULL, operand->reg);
  }
}

static void add_live_register(Json list, Model *model, Id row, const Ranked *ranked, NextUse *parts) {
  const Register *reg = &model->flow->function->registers.items[ranked->reg];
  Lanes live = ranked->next_use.lanes;
  Json item = json_object(list, NULL);
  json_text(item, "register", reg->name);
  json_integer(item, "id", ranked->reg);
  add_next_use(item, model, &ranked->next_use);
  json_integer(item, "weight", register_weight(reg, live));
  if (live == reg->lanes)
    json_null(item, "liveLanes");
  else
    json_lanes(item, "liveLanes", reg, live);
  json_id(item, "defRow", flow_def_row(model->flow, row, ranked->reg));

  uint32_t count = model->queries->next_use_by_lane(model, row, ranked->reg, parts);
  // LLVM cuts even a 32-bit register in two, which tells nothing when both go to the same use.
  bool uniform = register_weight(reg, live) == 1 && reg->lane_kind == LANES_ARE_HALVES;
  for (uint32_t i = 0; i < count; i++)
    uniform = uniform && parts[i].use_row == ranked->next_use.use_row;
  if (count == 0 || uniform || (count == 1 && parts[0].lanes == live))
    return;
  Json lanes = json_array(item, "lanes");
  for (uint32_t i = 0; i < count; i++) {
    Json lane = json_object(lanes, NULL);
    json_lanes(lane, "subregister", reg, parts[i].lanes);
    add_next_use(lane, model, &parts[i]);
  }
}

void put_row_details(Buffer *out, Model *model, Id first, Id end, RankingFilter filter) {
  Arena *arena = arena_new(out->arena);
  Ranking ranking = ranking_new(arena, model);
  NextUse *parts = NEW_ARRAY(arena, NextUse, MOST_LANE_PARTS);
  JsonStream stream = json_stream(out);
  stream_array(&stream, NULL);
  for (Id row = first; row < end; row++) {
    Json item = add_row(stream_next(&stream), model->flow, row);
    json_row_pressure(item, model->flow, row);
    add_defs_and_uses(item, model->flow, row);
    rank_row(&ranking, row, filter);
    json_integer(item, "liveCount", ranking.matching_count);
    Json distances = json_array(item, "distances");
    for (uint32_t i = 0; i < ranking.list.count; i++)
      add_live_register(distances, model, row, &ranking.list.items[i], parts);
  }
  stream_close(&stream);
  arena_free(arena);
}

void put_explanation(Buffer *out, const Model *model, const Explanation *explanation) {
  static const char *const kinds[] = {[PART_REST_OF_BLOCK] = "rest-of-block",
                                      [PART_BLOCKS_PASSED] = "blocks-passed",
                                      [PART_LOOP_WEIGHT] = "loop-weight",
                                      [PART_HEAD_OF_BLOCK] = "head-of-block",
                                      [PART_ADJUSTMENT] = "adjustment"};
  Json object = json_new_object(explanation->arena);
  add_next_use(object, model, &explanation->next_use);
  Json parts = json_array(object, "parts");
  for (uint32_t i = 0; i < explanation->parts.count; i++) {
    const Part *part = &explanation->parts.items[i];
    Json item = json_object(parts, NULL);
    json_string(item, "kind", kinds[part->kind]);
    json_integer(item, "amount", part->amount);
    json_string(item, "label", part->label);
  }
  json_ids(object, "path", (Ids){explanation->path.items, explanation->path.count});
  put_json(out, object);
}
