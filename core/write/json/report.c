#include "write/json/report.h"

#include "distance/ranking.h"
#include "support/progress.h"
#include "write/json/budget.h"
#include "write/json/facts.h"
#include "write/json/fill.h"
#include "write/json/occupancy.h"
#include "write/json/real_spills.h"
#include "write/json/verdict.h"

enum { REPORT_VERSION = 1 };

JsonStream start_report(Buffer *out) {
  JsonStream stream = json_stream(out);
  json_integer(stream_object(&stream, NULL), "version", REPORT_VERSION);
  stream_array(&stream, "functions");
  return stream;
}

void end_report(JsonStream *stream, const Diagnostics *diagnostics) {
  stream_close(stream);
  json_diagnostics(stream_next(stream), diagnostics);
  stream_close(stream);
  put_char(stream->out, '\n');
}

static void add_differing_lanes(Json item, Model *model, Id row, const Ranked *ranked, NextUse *parts) {
  const Register *reg = &model->flow->function->registers.items[ranked->reg];
  uint32_t count = model->queries->next_use_by_lane(model, row, ranked->reg, parts);
  Json lanes = {0};
  for (uint32_t i = 0; i < count; i++) {
    if (compare_next_uses(&parts[i], &ranked->next_use) == 0)
      continue;
    if (!lanes.node)
      lanes = json_array(item, "lanes");
    Json lane = json_object(lanes, NULL);
    json_lanes(lane, "subregister", reg, parts[i].lanes);
    json_distance(lane, model, &parts[i]);
  }
}

static void json_row(Json object, Ranking *ranking, Id row, NextUse *parts) {
  Model *model = ranking->model;
  json_row_text(object, model->flow, row);
  json_row_pressure(object, model->flow, row);
  Json distances = json_array(object, "distances");
  rank_row(ranking, row, (RankingFilter){0});
  for (uint32_t i = 0; i < ranking->list.count; i++) {
    const Ranked *ranked = &ranking->list.items[i];
    Json item = json_object(distances, NULL);
    json_text(item, "register", model->flow->function->registers.items[ranked->reg].name);
    json_distance(item, model, &ranked->next_use);
    add_differing_lanes(item, model, row, ranked, parts);
  }
}

static void json_block(Json object, const Flow *flow, Id block) {
  json_block_name(object, "name", flow->function, block);
  Json successors = json_array(object, "successors");
  Ids targets = flow->function->blocks.items[block].successors;
  for (uint32_t i = 0; i < targets.count; i++)
    json_block_name(successors, NULL, flow->function, targets.items[i]);
  json_integer(object, "loopDepth", block_loop_depth(&flow->loops, block));
}

void stream_report_function(JsonStream *stream, const Findings *findings) {
  Model *model = findings->model;
  const Flow *flow = model->flow;
  const Function *function = flow->function;
  Arena *arena = arena_new(stream->out->arena);
  Json head = stream_object(stream, NULL);
  json_function_name(head, function->name);
  json_text_or_null(head, "pass", function->pass);
  json_bool(head, "ssa", is_ssa(function));
  json_string(head, "model", model_name(model->kind));
  json_peaks(head, flow);
  json_verdict_record(json_object(head, "verdict"), &findings->verdict);
  if (findings->verdict.launch.processor)
    json_occupancy(json_object(head, "occupancy"), &findings->verdict, &findings->occupancy);
  if (findings->fill.total)
    json_fill(json_object(head, "fill"), &findings->fill, false);
  if (findings->private_lines.count)
    json_private_lines(json_array(head, "privateScratch"), findings->fill.charges, findings->private_lines);
  if (findings->budget)
    json_budget(head, findings->budget);
  if (findings->spills->moves.count) {
    stream_object(stream, "realSpills");
    stream_real_spills(stream, findings->fill.charges);
    stream_close(stream);
  }

  Ranking ranking = ranking_new(arena, model);
  NextUse *parts = NEW_ARRAY(arena, NextUse, MOST_LANE_PARTS);
  stream_array(stream, "blocks");
  for (Id block = 0; block < function->blocks.count; block++) {
    json_block(stream_object(stream, NULL), flow, block);
    stream_array(stream, "instructions");
    for (Id row = flow->rows.block_starts[block]; row < flow->rows.block_starts[block + 1]; row++) {
      json_row(json_object(stream_next(stream), NULL), &ranking, row, parts);
      progress_to(arena, PHASE_WRITING, row, flow->rows.list.count);
    }
    stream_close(stream);
    stream_close(stream);
  }
  stream_close(stream);
  stream_close(stream);
  arena_free(arena);
}
