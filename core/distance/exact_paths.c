#include "distance/exact_paths.h"

#include "flow/components.h"
#include "support/heap.h"
#include "support/progress.h"

static const Route NO_ROUTE = {UINT64_MAX, NO_ID, NO_ID};

typedef struct {
  Id reg, entry; // The latest look-up in the block's liveness.
  // The search that need not pass the block, as it reads or ends the piece or is done.
  uint32_t stopped_in_search;
  uint32_t
      turn; // The same for all blocks of a cycle, and later than that of any other block that it reaches.
} BlockState;

struct ExactPaths {
  Arena *arena;
  const Flow *flow;
  uint32_t *counted_before; // For each row and for the end, how many rows before it count.
  Pieces *pieces;           // For each register; without items until it is solved.
  // For each entry of the liveness, the route of its register's first piece, and where those of the
  // others start. Most registers are one piece, so a row's routes lie together.
  Route *first_routes;
  Id *later_routes_at;
  ARRAY(Route) later_routes;
  BlockState *blocks;
  uint32_t search;
  uint32_t turn;
  Heap heap;    // The blocks of this turn, by cost.
  Heap waiting; // Those of later turns, by turn.
};

ExactPaths *exact_paths_new(Arena *arena, const Flow *flow) {
  uint32_t row_count = flow->rows.list.count, block_count = flow->function->blocks.count;
  uint32_t entry_count = flow->liveness.starts[block_count];
  ExactPaths *paths = NEW(arena, ExactPaths);
  *paths = (ExactPaths){.arena = arena,
                        .flow = flow,
                        .counted_before = NEW_ARRAY(arena, uint32_t, row_count + 1),
                        .pieces = NEW_ARRAY(arena, Pieces, flow->function->registers.count),
                        .first_routes = NEW_ARRAY(arena, Route, entry_count),
                        .later_routes_at = new_ids(arena, entry_count),
                        .blocks = NEW_ARRAY(arena, BlockState, block_count)};
  for (Id entry = 0; entry < entry_count; entry++)
    paths->first_routes[entry] = NO_ROUTE;
  Components components = find_components(arena, flow->function, &flow->order);
  for (Id block = 0; block < block_count; block++) {
    Id component = components.of_block[block];
    paths->blocks[block] = (BlockState){
        NO_ID, NO_ID, 0, component == NO_ID ? components.count + 1 : components.count - component};
  }
  for (Id row = 0; row < row_count; row++)
    paths->counted_before[row + 1] = paths->counted_before[row] + !flow_row_instruction(flow, row)->phi;
  return paths;
}

uint32_t rows_passed(const ExactPaths *paths, Id first, Id end) {
  return paths->counted_before[end] - paths->counted_before[first];
}

static void cut(Lanes *masks, uint32_t *count, Lanes by) {
  for (uint32_t i = *count; i-- > 0;)
    if ((masks[i] & by) && (masks[i] & ~by)) {
      masks[(*count)++] = masks[i] & by;
      masks[i] &= ~by;
    }
}

static Pieces cut_into_pieces(ExactPaths *paths, Id reg) {
  const Rows *rows = &paths->flow->rows;
  Ids accesses = group_members(rows->accesses_by_register, reg);
  Ids edge_reads = group_members(rows->edge_reads_by_register, reg);
  Lanes masks[MOST_LANES] = {paths->flow->function->registers.items[reg].lanes};
  uint32_t count = 1;
  for (uint32_t i = 0; i < accesses.count; i++) {
    const Access *access = &rows->accesses.items[accesses.items[i]];
    cut(masks, &count, access->read);
    cut(masks, &count, access->written);
    cut(masks, &count, access->ended);
  }
  for (uint32_t i = 0; i < edge_reads.count; i++)
    cut(masks, &count, rows->edge_reads.items[edge_reads.items[i]].lanes);
  sort_keys(masks, count);

  Pieces pieces = {NEW_ARRAY(paths->arena, Piece, count), count};
  for (uint32_t piece = 0; piece < count; piece++) {
    IdArray reads = {0};
    for (uint32_t i = 0; i < accesses.count; i++)
      if (rows->accesses.items[accesses.items[i]].read & masks[piece])
        PUSH(paths->arena, reads, rows->accesses.items[accesses.items[i]].row);
    pieces.items[piece] = (Piece){masks[piece], {reads.items, reads.count}, 0};
  }
  return pieces;
}

// Registers are mostly asked for twice in a row, or in rising order, and then need no search.
static Id entry_of(ExactPaths *paths, Id block, Id reg) {
  const Liveness *liveness = &paths->flow->liveness;
  BlockState *state = &paths->blocks[block];
  if (state->reg == reg)
    return state->entry;
  Id next = state->entry == NO_ID ? liveness->starts[block] : state->entry + 1;
  bool is_next = next < liveness->starts[block + 1] && liveness->registers[next] == reg;
  state->reg = reg;
  return state->entry = is_next ? next : live_out_entry(liveness, block, reg);
}

static Route *route_at(ExactPaths *paths, Id entry, Id reg, uint32_t piece) {
  if (piece == 0)
    return &paths->first_routes[entry];
  if (paths->later_routes_at[entry] == NO_ID) {
    paths->later_routes_at[entry] = paths->later_routes.count;
    for (uint32_t i = 1; i < paths->pieces[reg].count; i++)
      PUSH(paths->arena, paths->later_routes, NO_ROUTE);
  }
  return &paths->later_routes.items[paths->later_routes_at[entry] + piece - 1];
}

// Offers the end of the block `from` a route by its edge to `to`, whose cost is yet to be added.
static void offer_route(ExactPaths *paths, Id reg, uint32_t piece, Id from, Id to, Route route) {
  const Flow *flow = paths->flow;
  Pieces pieces = paths->pieces[reg];
  Id entry = entry_of(paths, from, reg);
  if (entry == NO_ID || (pieces.count > 1 && !(flow->liveness.lanes[entry] & pieces.items[piece].lanes)))
    return;
  route.cost += (Cost)loops_left(&flow->loops, from, to) << COST_EXITS_SHIFT;
  Route *held = route_at(paths, entry, reg, piece);
  if (route.cost >= held->cost)
    return;
  *held = route;
  const BlockState *state = &paths->blocks[from];
  if (state->stopped_in_search == paths->search)
    return;
  if (state->turn == paths->turn)
    heap_push(paths->arena, &paths->heap, route.cost, from);
  else
    heap_push(paths->arena, &paths->waiting, state->turn, from);
}

static void offer_to_predecessors(ExactPaths *paths, Id reg, uint32_t piece, Id block, Route from_start) {
  Ids predecessors = paths->flow->function->blocks.items[block].predecessors;
  for (uint32_t i = 0; i < predecessors.count; i++)
    offer_route(paths, reg, piece, predecessors.items[i], block, from_start);
}

static Route route_from_end(ExactPaths *paths, Id block, Id reg, uint32_t piece) {
  return *route_at(paths, entry_of(paths, block, reg), reg, piece);
}

// Starts the search at the reads that can be the first thing to happen to the piece in their block.
static void offer_reads(ExactPaths *paths, Id reg, uint32_t piece) {
  const Rows *rows = &paths->flow->rows;
  Lanes lanes = paths->pieces[reg].items[piece].lanes;
  Ids accesses = group_members(rows->accesses_by_register, reg);
  for (uint32_t i = 0; i < accesses.count; i++) {
    const Access *access = &rows->accesses.items[accesses.items[i]];
    Id block = rows->list.items[access->row].block;
    if (!((access->read | access->ended) & lanes) || paths->blocks[block].stopped_in_search == paths->search)
      continue;
    paths->blocks[block].stopped_in_search = paths->search;
    if (access->read & lanes) {
      Cost head = rows_passed(paths, rows->block_starts[block], access->row);
      offer_to_predecessors(paths, reg, piece, block, (Route){head, access->row, NO_ID});
    }
  }
  Ids edge_reads = group_members(rows->edge_reads_by_register, reg);
  for (uint32_t i = 0; i < edge_reads.count; i++) {
    const EdgeRead *read = &rows->edge_reads.items[edge_reads.items[i]];
    if (read->lanes & lanes)
      offer_route(paths, reg, piece, read->from, rows->list.items[read->phi_row].block,
                  (Route){0, read->phi_row, NO_ID});
  }
}

static bool start_next_turn(ExactPaths *paths, Id reg, uint32_t piece) {
  if (paths->waiting.count)
    paths->turn = (uint32_t)paths->waiting.items[0].cost;
  while (paths->waiting.count && paths->waiting.items[0].cost == paths->turn) {
    Id block = heap_pop(&paths->waiting).id;
    heap_push(paths->arena, &paths->heap, route_from_end(paths, block, reg, piece).cost, block);
  }
  return paths->heap.count;
}

// Dijkstra's algorithm, backwards from the reads, over the blocks where the piece is live. It finishes one
// cycle before it starts on the next: spreading from all reads at once would miss the cache at each step.
static void solve_piece(ExactPaths *paths, Id reg, uint32_t piece) {
  const Id *block_starts = paths->flow->rows.block_starts;
  paths->search++;
  paths->turn = 0;
  offer_reads(paths, reg, piece);
  while (paths->heap.count || start_next_turn(paths, reg, piece)) {
    Id block = heap_pop(&paths->heap).id;
    count_steps(paths->arena, 1);
    if (paths->blocks[block].stopped_in_search == paths->search)
      continue;
    paths->blocks[block].stopped_in_search = paths->search;
    Route route = route_from_end(paths, block, reg, piece);
    route.cost += rows_passed(paths, block_starts[block], block_starts[block + 1]);
    route.next_block = block;
    offer_to_predecessors(paths, reg, piece, block, route);
  }
}

Pieces pieces_of(ExactPaths *paths, Id reg) {
  if (!paths->pieces[reg].items) {
    paths->pieces[reg] = cut_into_pieces(paths, reg);
    for (uint32_t piece = 0; piece < paths->pieces[reg].count; piece++)
      solve_piece(paths, reg, piece);
  }
  return paths->pieces[reg];
}

Route route_from(ExactPaths *paths, Id block, Id row, Id reg, uint32_t piece) {
  Id end = paths->flow->rows.block_starts[block + 1];
  Piece *asked = &pieces_of(paths, reg).items[piece];
  Ids reads = asked->reads;
  // The piece is live, so nothing ends it before its next read in the block.
  uint32_t next = asked->latest_read;
  if ((next > 0 && reads.items[next - 1] >= row) || (next < reads.count && reads.items[next] < row))
    next = asked->latest_read = ids_lower_bound(reads, row);
  if (next < reads.count && reads.items[next] < end)
    return (Route){rows_passed(paths, row, reads.items[next]), reads.items[next], NO_ID};
  Route route = route_from_end(paths, block, reg, piece);
  route.cost += rows_passed(paths, row, end);
  return route;
}
