#include "distance/exact.h"

#include "distance/exact_paths.h"
#include "distance/explanation.h"
#include "flow/live_cursor.h"

typedef struct {
  Model model;
  ExactPaths *paths;
  LiveCursor live;
} ExactModel;

static NextUse next_use_of(Route route, Lanes lanes) {
  return (NextUse){.distance = (uint32_t)route.cost,
                   .exits = (uint32_t)(route.cost >> COST_EXITS_SHIFT),
                   .lanes = lanes,
                   .use_row = route.use_row};
}

static Lanes live_lanes(ExactModel *exact, Id row, Id reg) {
  live_cursor_seek(&exact->live, row);
  return exact->live.lanes[reg];
}

// The cheapest route of these live lanes, and the piece that takes it.
static Route best_route(ExactModel *exact, Id row, Id reg, Lanes lanes, uint32_t *best_piece) {
  Id block = exact->model.flow->rows.list.items[row].block;
  Pieces pieces = pieces_of(exact->paths, reg);
  Route best = {UINT64_MAX, NO_ID, NO_ID};
  for (uint32_t piece = 0; piece < pieces.count; piece++) {
    if (!(pieces.items[piece].lanes & lanes))
      continue;
    Route route = route_from(exact->paths, block, row, reg, piece);
    if (route.cost < best.cost) {
      best = route;
      *best_piece = piece;
    }
  }
  return best;
}

static NextUse next_use(Model *model, Id row, Id reg) {
  ExactModel *exact = (ExactModel *)model;
  Lanes lanes = live_lanes(exact, row, reg);
  uint32_t piece = 0;
  return next_use_of(best_route(exact, row, reg, lanes, &piece), lanes);
}

// Neighbouring pieces that go to the same use at the same cost are one part.
static uint32_t next_use_by_lane(Model *model, Id row, Id reg, NextUse *parts) {
  ExactModel *exact = (ExactModel *)model;
  Lanes live = live_lanes(exact, row, reg);
  Pieces pieces = pieces_of(exact->paths, reg);
  if (pieces.count == 1)
    return 0;
  uint32_t count = 0;
  for (uint32_t piece = 0; piece < pieces.count; piece++) {
    if (!(pieces.items[piece].lanes & live))
      continue;
    Route route = route_from(exact->paths, exact->live.block, row, reg, piece);
    NextUse part = next_use_of(route, pieces.items[piece].lanes);
    if (count && parts[count - 1].use_row == part.use_row && compare_next_uses(&parts[count - 1], &part) == 0)
      parts[count - 1].lanes |= part.lanes;
    else
      parts[count++] = part;
  }
  return count;
}

static uint32_t tie_rank(Model *model, Id row, Id reg) {
  (void)row;
  return model->flow->rows.mention_rank[reg];
}

static void explain(Model *model, Id row, Id reg, Lanes lanes, Explanation *explanation) {
  ExactModel *exact = (ExactModel *)model;
  const Flow *flow = model->flow;
  const Id *block_starts = flow->rows.block_starts;
  const Block *blocks = flow->function->blocks.items;
  Id block = flow->rows.list.items[row].block;
  uint32_t piece = 0;
  lanes = lanes ? lanes : live_lanes(exact, row, reg);
  Route route = best_route(exact, row, reg, lanes, &piece);
  explanation->next_use = next_use_of(route, lanes);
  PUSH(explanation->arena, explanation->path, block);
  bool read_by_phi = flow_row_instruction(flow, route.use_row)->phi;
  if (!read_by_phi && route.use_row >= row && route.use_row < block_starts[block + 1]) {
    add_part(explanation, PART_REST_OF_BLOCK, (int64_t)route.cost, "within %.*s",
             TEXT_ARGS(blocks[block].name));
    return;
  }

  add_part(explanation, PART_REST_OF_BLOCK, rows_passed(exact->paths, row, block_starts[block + 1]),
           "rest of %.*s", TEXT_ARGS(blocks[block].name));
  int64_t passed = 0;
  while (route.next_block != NO_ID) {
    block = route.next_block;
    PUSH(explanation->arena, explanation->path, block);
    passed += rows_passed(exact->paths, block_starts[block], block_starts[block + 1]);
    route = route_from(exact->paths, block, block_starts[block], reg, piece);
  }
  block = flow->rows.list.items[route.use_row].block;
  add_blocks_passed(explanation, flow->function, 1, passed);
  PUSH(explanation->arena, explanation->path, block);
  if (read_by_phi)
    add_part(explanation, PART_HEAD_OF_BLOCK, 0, "a PHI of %.*s reads it on the edge",
             TEXT_ARGS(blocks[block].name));
  else
    add_part(explanation, PART_HEAD_OF_BLOCK, rows_passed(exact->paths, block_starts[block], route.use_row),
             "head of %.*s", TEXT_ARGS(blocks[block].name));
}

static uint32_t step(Model *model, Id row, Arena *arena, IdArray *changed) {
  (void)arena;
  (void)changed;
  return rows_passed(((ExactModel *)model)->paths, row - 1, row);
}

Model *exact_model_new(Arena *arena, const Flow *flow) {
  static const ModelQueries queries = {next_use, next_use_by_lane, tie_rank, explain, step};
  ExactModel *exact = NEW(arena, ExactModel);
  *exact = (ExactModel){.model = {&queries, MODEL_EXACT, flow, {.arena = arena}},
                        .paths = exact_paths_new(arena, flow),
                        .live = live_cursor(arena, flow->function, &flow->rows, &flow->liveness)};
  return &exact->model;
}
