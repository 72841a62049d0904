#include "analysis/spills/journeys.h"

// A value that is moved more often than this is taken to be used by the last move.
enum { MOST_MOVES_FOLLOWED = 16 };

static const Journey NO_JOURNEY = {NO_ID, NO_ID, 0, 0};

Journeys journeys_new(Arena *arena, const RealSpills *spills) {
  return (Journeys){spills->places.flow, exact_paths_new(arena, spills->places.flow)};
}

// The cheapest of any of the lanes.
static Route route_of(const Journeys *journeys, Id block, Id row, Id place, Lanes lanes) {
  Pieces pieces = pieces_of(journeys->paths, place);
  Route best = {UINT64_MAX, NO_ID, NO_ID};
  for (uint32_t piece = 0; piece < pieces.count; piece++) {
    Route route =
        pieces.items[piece].lanes & lanes ? route_from(journeys->paths, block, row, place, piece) : best;
    best = route.cost < best.cost ? route : best;
  }
  return best;
}

static Route route_after(const Journeys *journeys, Id id, Id place) {
  const Rows *rows = &journeys->flow->rows;
  const Row *row = &rows->list.items[id];
  Lanes live = 0;
  for (Id i = row->first_access; i < row->first_access + row->access_count; i++)
    live |= rows->accesses.items[i].reg == place ? rows->accesses.items[i].live_after : 0;
  return route_of(journeys, row->block, id + 1, place, live);
}

// Where the row moves the place's value to, or NO_ID.
static Id moved_to(const Flow *flow, Id row, Id place) {
  const Function *function = flow->function;
  for (Id i = flow->rows.list.items[row].instruction;
       i < function->instructions.count && flow->rows.of_instruction[i] == row; i++)
    for (Moved moved = moved_by(function, &function->instructions.items[i]); next_moved(&moved);)
      if (moved.from->reg == place)
        return moved.to->reg;
  return NO_ID;
}

static Journey follow(const Journeys *journeys, Route route, Id place) {
  if (route.use_row == NO_ID)
    return NO_JOURNEY;
  Id next_row = route.use_row;
  for (int moves = 0; moves < MOST_MOVES_FOLLOWED; moves++) {
    // A value that is copied may be used sooner where it is than where it goes.
    Id target = moved_to(journeys->flow, route.use_row, place);
    if (target == NO_ID)
      break;
    Route stays = route_after(journeys, route.use_row, place),
          goes = route_after(journeys, route.use_row, target);
    Route onward = goes.cost <= stays.cost ? goes : stays;
    if (onward.use_row == NO_ID)
      break;
    place = goes.cost <= stays.cost ? target : place;
    route = (Route){route.cost + 1 + onward.cost, onward.use_row, NO_ID};
  }
  return (Journey){next_row, route.use_row, (uint32_t)route.cost, (uint32_t)(route.cost >> COST_EXITS_SHIFT)};
}

static Journey journey_before(const Journeys *journeys, Id row, Id place, Lanes lanes) {
  return follow(journeys, route_of(journeys, journeys->flow->rows.list.items[row].block, row, place, lanes),
                place);
}

static Journey journey_after(const Journeys *journeys, Id row, Id place) {
  return follow(journeys, route_after(journeys, row, place), place);
}

Journey journey_of_move(const Journeys *journeys, const SpillMove *move) {
  if (move->reload && move->reg == NO_ID)
    return (Journey){move->row, move->row, 0, 0};
  return journey_after(journeys, move->row, move->reload ? move->reg : move->home);
}

const Journey *journeys_of_moves(Arena *arena, const RealSpills *spills) {
  Journey *found = NEW_ARRAY(arena, Journey, spills->moves.count);
  Journeys journeys = spills->moves.count ? journeys_new(arena, spills) : (Journeys){0};
  for (uint32_t i = 0; i < spills->moves.count; i++)
    found[i] = journey_of_move(&journeys, &spills->moves.items[i]);
  return found;
}

const Journey *journeys_of_demanded(Arena *arena, const RealSpills *spills, Id row,
                                    const DemandedList *list) {
  Journey *found = NEW_ARRAY(arena, Journey, list->count);
  Journeys journeys = journeys_new(arena, spills);
  for (uint32_t i = 0; i < list->count; i++) {
    const Demanded *item = &list->items[i];
    found[i] = item->is_new ? journey_after(&journeys, row, item->place)
                            : journey_before(&journeys, row, item->place, item->lanes);
  }
  return found;
}
