#include "distance/exact_paths.h"

#include "support/heap.h"

static const Cost NO_ROUTE = UINT64_MAX;

struct ExactPaths {
  Arena *arena;
  const Flow *flow;
  uint32_t *counted_before; // For each row and for the end, how many rows before it count.
  Pieces *pieces;           // For each register; without items until it is solved.
  // For each entry of the liveness, where the routes of its register's pieces start.
  Id *first_route;
  ARRAY(Route) routes;
  // Marks the blocks that the search in hand need not pass: they read or end the piece, or are done.
  uint32_t search, *stopped_in_search;
  Heap heap;
};

ExactPaths *exact_paths_new(Arena *arena, const Flow *flow) {
  uint32_t row_count = flow->rows.list.count, block_count = flow->function->blocks.count;
  ExactPaths *paths = NEW(arena, ExactPaths);
  *paths = (ExactPaths){.arena = arena,
                        .flow = flow,
                        .counted_before = NEW_ARRAY(arena, uint32_t, row_count + 1),
                        .pieces = NEW_ARRAY(arena, Pieces, flow->function->registers.count),
                        .first_route = new_ids(arena, flow->liveness.starts[block_count]),
                        .stopped_in_search = NEW_ARRAY(arena, uint32_t, block_count)};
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
    pieces.items[piece] = (Piece){masks[piece], {reads.items, reads.count}};
  }
  return pieces;
}

// Offers the end of the block `from` a route by its edge to `to`, whose cost is yet to be added.
static void offer_route(ExactPaths *paths, Id reg, uint32_t piece, Id from, Id to, Route route) {
  const Flow *flow = paths->flow;
  Pieces pieces = paths->pieces[reg];
  Id entry = live_out_entry(&flow->liveness, from, reg);
  if (entry == NO_ID || !(flow->liveness.lanes[entry] & pieces.items[piece].lanes))
    return;
  if (paths->first_route[entry] == NO_ID) {
    paths->first_route[entry] = paths->routes.count;
    for (uint32_t i = 0; i < pieces.count; i++)
      PUSH(paths->arena, paths->routes, (Route){NO_ROUTE, NO_ID, NO_ID});
  }
  route.cost += (Cost)loops_left(&flow->loops, from, to) << COST_EXITS_SHIFT;
  Route *held = &paths->routes.items[paths->first_route[entry] + piece];
  if (route.cost >= held->cost)
    return;
  *held = route;
  if (paths->stopped_in_search[from] != paths->search)
    heap_push(paths->arena, &paths->heap, route.cost, from);
}

static void offer_to_predecessors(ExactPaths *paths, Id reg, uint32_t piece, Id block, Route from_start) {
  Ids predecessors = paths->flow->function->blocks.items[block].predecessors;
  for (uint32_t i = 0; i < predecessors.count; i++)
    offer_route(paths, reg, piece, predecessors.items[i], block, from_start);
}

static Route route_from_end(const ExactPaths *paths, Id block, Id reg, uint32_t piece) {
  return paths->routes.items[paths->first_route[live_out_entry(&paths->flow->liveness, block, reg)] + piece];
}

// Starts the search at the reads that can be the first thing to happen to the piece in their block.
static void offer_reads(ExactPaths *paths, Id reg, uint32_t piece) {
  const Rows *rows = &paths->flow->rows;
  Lanes lanes = paths->pieces[reg].items[piece].lanes;
  Ids accesses = group_members(rows->accesses_by_register, reg);
  for (uint32_t i = 0; i < accesses.count; i++) {
    const Access *access = &rows->accesses.items[accesses.items[i]];
    Id block = rows->list.items[access->row].block;
    if (!((access->read | access->ended) & lanes) || paths->stopped_in_search[block] == paths->search)
      continue;
    paths->stopped_in_search[block] = paths->search;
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

// Dijkstra's algorithm, backwards from the reads, over the blocks where the piece is live.
static void solve_piece(ExactPaths *paths, Id reg, uint32_t piece) {
  const Id *block_starts = paths->flow->rows.block_starts;
  paths->search++;
  offer_reads(paths, reg, piece);
  while (paths->heap.count) {
    Id block = heap_pop(&paths->heap).id;
    if (paths->stopped_in_search[block] == paths->search)
      continue;
    paths->stopped_in_search[block] = paths->search;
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
  Ids reads = pieces_of(paths, reg).items[piece].reads;
  // The piece is live, so nothing ends it before its next read in the block.
  uint32_t next = ids_lower_bound(reads, row);
  if (next < reads.count && reads.items[next] < end)
    return (Route){rows_passed(paths, row, reads.items[next]), reads.items[next], NO_ID};
  Route route = route_from_end(paths, block, reg, piece);
  route.cost += rows_passed(paths, row, end);
  return route;
}
