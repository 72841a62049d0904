#include "analysis/spills/use_distances.h"

// A value that is moved more often than this is taken to be used by the last move.
enum { MOST_MOVES_FOLLOWED = 16 };

static const UseDistance NO_USE = {NO_ID, NO_ID, 0, 0};

UseFinder use_finder_new(Arena *arena, const RealSpills *spills) {
  return (UseFinder){spills->holders.flow, exact_paths_new(arena, spills->holders.flow)};
}

// The cheapest of any of the lanes.
static Route route_of(const UseFinder *uses, Id block, Id row, Id holder, Lanes lanes) {
  Pieces pieces = pieces_of(uses->paths, holder);
  Route best = {UINT64_MAX, NO_ID, NO_ID};
  for (uint32_t piece = 0; piece < pieces.count; piece++) {
    Route route =
        pieces.items[piece].lanes & lanes ? route_from(uses->paths, block, row, holder, piece) : best;
    best = route.cost < best.cost ? route : best;
  }
  return best;
}

static Route route_after(const UseFinder *uses, Id id, Id holder) {
  const Rows *rows = &uses->flow->rows;
  const Row *row = &rows->list.items[id];
  Lanes live = 0;
  for (Id i = row->first_access; i < row->first_access + row->access_count; i++)
    live |= rows->accesses.items[i].reg == holder ? rows->accesses.items[i].live_after : 0;
  return route_of(uses, row->block, id + 1, holder, live);
}

// Where the row moves the holder's value to, or NO_ID.
static Id moved_to(const Flow *flow, Id row, Id holder) {
  const Function *function = flow->function;
  for (Id i = flow->rows.list.items[row].instruction;
       i < function->instructions.count && flow->rows.of_instruction[i] == row; i++)
    for (Moved moved = moved_by(function, &function->instructions.items[i]); next_moved(&moved);)
      if (moved.from->reg == holder)
        return moved.to->reg;
  return NO_ID;
}

static UseDistance follow(const UseFinder *uses, Route route, Id holder) {
  if (route.use_row == NO_ID)
    return NO_USE;
  Id next_row = route.use_row;
  for (int moves = 0; moves < MOST_MOVES_FOLLOWED; moves++) {
    // A value that is copied may be used sooner where it is than where it goes.
    Id target = moved_to(uses->flow, route.use_row, holder);
    if (target == NO_ID)
      break;
    Route stays = route_after(uses, route.use_row, holder), goes = route_after(uses, route.use_row, target);
    Route onward = goes.cost <= stays.cost ? goes : stays;
    if (onward.use_row == NO_ID)
      break;
    holder = goes.cost <= stays.cost ? target : holder;
    route = (Route){route.cost + 1 + onward.cost, onward.use_row, NO_ID};
  }
  return (UseDistance){next_row, route.use_row, (uint32_t)route.cost,
                       (uint32_t)(route.cost >> COST_EXITS_SHIFT)};
}

static UseDistance use_before(const UseFinder *uses, Id row, Id holder, Lanes lanes) {
  return follow(uses, route_of(uses, uses->flow->rows.list.items[row].block, row, holder, lanes), holder);
}

static UseDistance use_after(const UseFinder *uses, Id row, Id holder) {
  return follow(uses, route_after(uses, row, holder), holder);
}

UseDistance use_after_move(const UseFinder *uses, const SpillMove *move) {
  if (move->reload && move->reg == NO_ID)
    return (UseDistance){move->row, move->row, 0, 0};
  return use_after(uses, move->row, move->reload ? move->reg : move->home);
}

const UseDistance *uses_after_moves(Arena *arena, const RealSpills *spills) {
  UseDistance *found = NEW_ARRAY(arena, UseDistance, spills->moves.count);
  UseFinder uses = spills->moves.count ? use_finder_new(arena, spills) : (UseFinder){0};
  for (uint32_t i = 0; i < spills->moves.count; i++)
    found[i] = use_after_move(&uses, &spills->moves.items[i]);
  return found;
}

const UseDistance *uses_of_live_values(Arena *arena, const RealSpills *spills, Id row,
                                       const LiveValues *list) {
  UseDistance *found = NEW_ARRAY(arena, UseDistance, list->count);
  UseFinder uses = use_finder_new(arena, spills);
  for (uint32_t i = 0; i < list->count; i++) {
    const LiveValue *item = &list->items[i];
    found[i] = item->is_new ? use_after(&uses, row, item->holder)
                            : use_before(&uses, row, item->holder, item->lanes);
  }
  return found;
}
