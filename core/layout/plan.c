// A sweep from the top, which keeps the columns that cross the current layer in a list from left to right.
// It touches a column only where something happens in it, so a long edge costs no more than a short one.
#include "layout/plan.h"

enum { LINE_GAP = 12, BESIDE_BLOCK = 16, BETWEEN_BLOCKS = 28 };

typedef enum { LEFT, RIGHT } Side;

typedef struct {
  Id neighbours[2];  // By Side.
  Id run;            // The one that is in it now, or NO_ID.
  Id meeting;        // The block where it will meet another column, or NO_ID.
  uint32_t turns_at; // The layer where that happens, or where a lane ends; NO_ID for never.
  Id bus;            // The last one of which it is the hub.
  bool holds_block, has_ended;
  bool unreachable; // It comes from a block that the entry does not reach.
  bool is_trunk;    // Other runs have merged into its run, which therefore goes on to the target.
} Column;

typedef struct {
  Plan plan;
  Arena *arena;
  const Flow *flow;
  const Layers *layers;
  uint32_t block_width;
  uint32_t layer;
  ARRAY(Column) columns;
  Id *first_edge;          // For each block, where its routes start.
  uint32_t *lane_ends;     // For each block, the last layer with a back edge to it, or NO_ID.
  Id *last_run;            // For each block, the latest run that leads to it.
  IdArray earlier_run;     // For each run, the one before it with the same target.
  IdArray changed;         // Columns with a new run or a new neighbour.
  ARRAY(uint64_t) to_sort; // Scratch.
} Sweep;

// Valid until the next column is added.
static Column *column_at(const Sweep *sweep, Id column) {
  return &sweep->columns.items[column];
}

// The list is a ring, closed by this column, which stands for the margins.
enum { MARGIN = 0 };

static void space_out(Sweep *sweep, Id left, Id right) {
  if (left == MARGIN || right == MARGIN)
    return;
  uint32_t blocks = column_at(sweep, left)->holds_block + column_at(sweep, right)->holds_block;
  static const uint32_t gaps[] = {LINE_GAP, BESIDE_BLOCK, BETWEEN_BLOCKS};
  keep_apart(&sweep->plan.spacing, left, right, gaps[blocks] + blocks * ((sweep->block_width + 1) / 2));
}

static void link_columns(Sweep *sweep, Id left, Id right) {
  column_at(sweep, left)->neighbours[RIGHT] = right;
  column_at(sweep, right)->neighbours[LEFT] = left;
  space_out(sweep, left, right);
}

static Id add_column(Sweep *sweep, Id beside, Side side) {
  Id column = sweep->columns.count, other = column_at(sweep, beside)->neighbours[side];
  bool leans_right = beside != MARGIN && (side == LEFT || sweep->plan.leans_right.items[beside]);
  PUSH(sweep->arena, sweep->plan.leans_right, leans_right);
  Column added = {.run = NO_ID, .meeting = NO_ID, .turns_at = NO_ID, .bus = NO_ID};
  added.unreachable = column_at(sweep, beside)->unreachable;
  PUSH(sweep->arena, sweep->columns, added);
  link_columns(sweep, side == LEFT ? other : beside, column);
  link_columns(sweep, column, side == LEFT ? beside : other);
  return column;
}

static void end_column(Sweep *sweep, Id column) {
  Column *ended = column_at(sweep, column);
  ended->run = NO_ID;
  ended->has_ended = true;
  link_columns(sweep, ended->neighbours[LEFT], ended->neighbours[RIGHT]);
  PUSH(sweep->arena, sweep->changed, ended->neighbours[LEFT]);
}

static bool has_bus(const Sweep *sweep, Id hub, Band band) {
  Id bus = column_at(sweep, hub)->bus;
  return bus != NO_ID && sweep->plan.bus_bands.items[bus] == sweep->layer * BAND_COUNT + band;
}

// Connects a column to `hub`, by the one bus that the hub has in this band.
static Id connect_to_hub(Sweep *sweep, Id hub, Id column, Band band) {
  Plan *plan = &sweep->plan;
  Id *bus = &column_at(sweep, hub)->bus;
  if (!has_bus(sweep, hub, band)) {
    *bus = plan->bus_bands.count;
    PUSH(sweep->arena, plan->bus_bands, sweep->layer * BAND_COUNT + band);
    PUSH(sweep->arena, plan->pins, (Pin){*bus, hub});
  }
  PUSH(sweep->arena, plan->pins, (Pin){*bus, column});
  return *bus;
}

static Id meeting_on_way_to(const Layers *layers, Id target) {
  return layers->is_join[target] ? target : layers->meeting[target];
}

static void head_for(Sweep *sweep, Id column, Id meeting) {
  column_at(sweep, column)->meeting = meeting;
  column_at(sweep, column)->turns_at = meeting == NO_ID ? NO_ID : sweep->layers->of_block[meeting];
}

static Id start_run(Sweep *sweep, Id column, Id target) {
  Id run = sweep->plan.runs.count;
  PUSH(sweep->arena, sweep->plan.runs, (Run){column, target, NO_ID, NO_ID});
  PUSH(sweep->arena, sweep->earlier_run, sweep->last_run[target]);
  PUSH(sweep->arena, sweep->changed, column);
  sweep->last_run[target] = run;
  column_at(sweep, column)->run = run;
  column_at(sweep, column)->is_trunk = false;
  head_for(sweep, column, meeting_on_way_to(sweep->layers, target));
  return run;
}

static Id target_of(const Sweep *sweep, Id column) {
  Id run = column_at(sweep, column)->run;
  return run == NO_ID ? NO_ID : sweep->plan.runs.items[run].target;
}

// Where columns meet the oldest goes on, so the graph returns to its spine after each branch. One from
// an unreachable block is outside every loop's box, and so must give way.
static bool is_older(const Sweep *sweep, Id a, Id b) {
  bool a_yields = column_at(sweep, a)->unreachable, b_yields = column_at(sweep, b)->unreachable;
  return a_yields == b_yields ? a < b : b_yields;
}

static void merge_column(Sweep *sweep, Id column, Id into) {
  Run *run = &sweep->plan.runs.items[column_at(sweep, column)->run];
  run->next = column_at(sweep, into)->run;
  run->bus = connect_to_hub(sweep, into, column, BAND_JOIN);
  column_at(sweep, into)->is_trunk = true;
  end_column(sweep, column);
}

// Neighbours with the same target become one line. A trunk stays as it is, which bounds an edge's bends.
static void merge_neighbours(Sweep *sweep) {
  while (sweep->changed.count) {
    Id column = POP(sweep->changed);
    for (Side side = LEFT; side <= RIGHT; side++) {
      Id other = column_at(sweep, column)->neighbours[side], target = target_of(sweep, column);
      if (target == NO_ID || target != target_of(sweep, other) ||
          sweep->layers->of_block[target] == sweep->layer + 1)
        continue;
      Id older = is_older(sweep, column, other) ? column : other, younger = older == column ? other : column;
      if (!column_at(sweep, younger)->is_trunk)
        merge_column(sweep, younger, older);
    }
  }
}

// Brings together the runs that lead to a block of the next layer. That gives the block its column.
static void join_runs(Sweep *sweep, Id block) {
  const Run *runs = sweep->plan.runs.items;
  Id oldest = NO_ID;
  for (Id run = sweep->last_run[block]; run != NO_ID; run = sweep->earlier_run.items[run])
    if (runs[run].next == NO_ID && (oldest == NO_ID || is_older(sweep, runs[run].column, oldest)))
      oldest = runs[run].column;
  for (Id run = sweep->last_run[block]; run != NO_ID; run = sweep->earlier_run.items[run])
    if (runs[run].next == NO_ID && runs[run].column != oldest)
      merge_column(sweep, runs[run].column, oldest);
  sweep->plan.block_column[block] = oldest;
}

// All other blocks of a loop descend from its header, so they fall between the sides added here.
static void place_block(Sweep *sweep, Id block) {
  Plan *plan = &sweep->plan;
  Id column = plan->block_column[block], loop = sweep->flow->loops.of_block[block];
  if (loop != NO_ID && sweep->flow->loops.list.items[loop].header == block) {
    plan->loop_left[loop] = add_column(sweep, column, LEFT);
    plan->loop_right[loop] = add_column(sweep, column, RIGHT);
  }
  if (sweep->lane_ends[block] != NO_ID) {
    plan->lane[block] = add_column(sweep, column, LEFT);
    column_at(sweep, plan->lane[block])->turns_at = sweep->lane_ends[block];
  }
  column_at(sweep, column)->run = NO_ID;
  column_at(sweep, column)->holds_block = true;
  head_for(sweep, column, sweep->layers->meeting[block]);
}

static void route_back_edges(Sweep *sweep, Id block) {
  Id column = sweep->plan.block_column[block];
  Ids successors = sweep->flow->function->blocks.items[block].successors;
  for (uint32_t i = 0; i < successors.count; i++) {
    if (runs_down(sweep->layers, block, successors.items[i]))
      continue;
    Id lane = sweep->plan.lane[successors.items[i]];
    bool is_beside = column_at(sweep, column)->neighbours[LEFT] == lane;
    sweep->plan.routes[sweep->first_edge[block] + i] =
        (Route){is_beside ? NO_ID : connect_to_hub(sweep, lane, column, BAND_LEAVE), NO_ID};
  }
}

// A branch goes next to a column that it will meet. Failing that it goes right, unless the column
// there would cut across it and the one on the left would not.
static Side side_for_branch(const Sweep *sweep, Id column, Id meeting) {
  const Id *neighbours = column_at(sweep, column)->neighbours;
  const Column *left = column_at(sweep, neighbours[LEFT]), *right = column_at(sweep, neighbours[RIGHT]);
  if (meeting == NO_ID || meeting == right->meeting)
    return RIGHT;
  uint32_t layer = sweep->layers->of_block[meeting];
  return meeting == left->meeting || (right->turns_at < layer && left->turns_at >= layer) ? LEFT : RIGHT;
}

// The neighbour that already leads to the target, or NO_ID. One that branches in this gap will not do:
// down to its bus it carries edges to other blocks too.
static Id neighbour_leading_to(const Sweep *sweep, Id column, Id target) {
  for (Side side = LEFT; side <= RIGHT; side++) {
    Id other = column_at(sweep, column)->neighbours[side];
    if (target_of(sweep, other) == target && !has_bus(sweep, other, BAND_BRANCH) &&
        column_at(sweep, other)->unreachable == column_at(sweep, column)->unreachable)
      return other;
  }
  return NO_ID;
}

// A side block hands its only edge over before the branches of this gap start, so that the next side
// block can stand right under it.
static void hand_over_only_edge(Sweep *sweep, Id block) {
  Id column = sweep->plan.block_column[block], target = sweep->layers->straight_on[block];
  if (target == NO_ID || sweep->flow->function->blocks.items[block].successors.count > 1)
    return;
  Id shared = neighbour_leading_to(sweep, column, target);
  if (shared == NO_ID || !is_older(sweep, shared, column) ||
      sweep->layers->of_block[target] == sweep->layer + 1)
    return;
  sweep->plan.routes[sweep->first_edge[block]] =
      (Route){connect_to_hub(sweep, shared, column, BAND_LEAVE), column_at(sweep, shared)->run};
  end_column(sweep, column);
}

static void route_edges_down(Sweep *sweep, Id block) {
  const Layers *layers = sweep->layers;
  Id column = sweep->plan.block_column[block];
  Ids successors = sweep->flow->function->blocks.items[block].successors;
  Route *routes = sweep->plan.routes + sweep->first_edge[block];
  sweep->to_sort.count = 0;
  for (uint32_t i = 0; i < successors.count; i++) {
    Id target = successors.items[i], shared = neighbour_leading_to(sweep, column, target);
    if (target == layers->straight_on[block]) {
      routes[i] = (Route){NO_ID, start_run(sweep, column, target)};
    } else if (shared != NO_ID) {
      routes[i] = (Route){connect_to_hub(sweep, column, shared, BAND_BRANCH), column_at(sweep, shared)->run};
    } else if (runs_down(layers, block, target)) {
      Id meeting = meeting_on_way_to(layers, target);
      uint64_t layer = layers->of_block[meeting == NO_ID ? target : meeting];
      PUSH(sweep->arena, sweep->to_sort, layer << 32 | i);
    }
  }
  // The longest branch is added first and so ends up outermost, where the others need not cross it.
  sort_keys(sweep->to_sort.items, sweep->to_sort.count);
  while (sweep->to_sort.count) {
    uint32_t i = (uint32_t)POP(sweep->to_sort);
    Id target = successors.items[i];
    Id added = add_column(sweep, column, side_for_branch(sweep, column, meeting_on_way_to(layers, target)));
    routes[i] = (Route){connect_to_hub(sweep, column, added, BAND_BRANCH), start_run(sweep, added, target)};
  }
}

// The column of a loop's header is held, by a run without edges, for what follows the loop. Otherwise
// each loop that exits from its side would move the rest of the function sideways.
static void end_or_hold_column(Sweep *sweep, Id block) {
  Id column = sweep->plan.block_column[block], loop = sweep->flow->loops.of_block[block];
  if (loop != NO_ID && sweep->layers->loop_follower[loop] != NO_ID &&
      sweep->plan.block_column[sweep->flow->loops.list.items[loop].header] == column)
    start_run(sweep, column, sweep->layers->loop_follower[loop]);
  else
    end_column(sweep, column);
}

static void space_out_block(Sweep *sweep, Id block) {
  Id column = sweep->plan.block_column[block];
  space_out(sweep, column_at(sweep, column)->neighbours[LEFT], column);
  space_out(sweep, column, column_at(sweep, column)->neighbours[RIGHT]);
}

static void leave_block(Sweep *sweep, Id block) {
  column_at(sweep, sweep->plan.block_column[block])->holds_block = false;
}

static void continue_under_block(Sweep *sweep, Id block) {
  if (sweep->layers->straight_on[block] == NO_ID)
    end_or_hold_column(sweep, block);
  else if (!column_at(sweep, sweep->plan.block_column[block])->has_ended)
    route_edges_down(sweep, block);
}

static void end_lane(Sweep *sweep, Id block) {
  end_column(sweep, sweep->plan.lane[block]);
}

static void end_loop(Sweep *sweep, Id loop) {
  end_column(sweep, sweep->plan.loop_left[loop]);
  end_column(sweep, sweep->plan.loop_right[loop]);
}

// The top layer holds the entry, and to its right the unreachable blocks that nothing leads down to.
static void add_top_column(Sweep *sweep, Id block) {
  Id column = add_column(sweep, MARGIN, LEFT);
  column_at(sweep, column)->unreachable = !is_reachable(&sweep->flow->order, block);
  sweep->plan.block_column[block] = column;
}

static void for_each(Sweep *sweep, Groups groups, uint32_t layer, void (*step)(Sweep *, Id)) {
  Ids members = group_members(groups, layer);
  for (uint32_t i = 0; i < members.count; i++)
    step(sweep, members.items[i]);
}

// Gives the number of edges.
static uint32_t survey_edges(Sweep *sweep) {
  const Function *function = sweep->flow->function;
  uint32_t count = 0;
  for (uint32_t i = 0; i < function->blocks.count; i++) {
    sweep->first_edge[i] = count;
    count += function->blocks.items[i].successors.count;
    Id block = sweep->layers->blocks.members[i];
    Ids successors = function->blocks.items[block].successors;
    for (uint32_t j = 0; j < successors.count; j++)
      if (!runs_down(sweep->layers, block, successors.items[j]))
        sweep->lane_ends[successors.items[j]] = sweep->layers->of_block[block];
  }
  return count;
}

Plan plan_layout(Arena *arena, const Flow *flow, const Layers *layers, uint32_t block_width) {
  uint32_t block_count = flow->function->blocks.count, loop_count = flow->loops.list.count;
  Sweep sweep = {.plan = {.block_column = new_ids(arena, block_count),
                          .lane = new_ids(arena, block_count),
                          .loop_left = new_ids(arena, loop_count),
                          .loop_right = new_ids(arena, loop_count),
                          .spacing = {.arena = arena}},
                 .arena = arena,
                 .flow = flow,
                 .layers = layers,
                 .block_width = block_width,
                 .first_edge = new_ids(arena, block_count),
                 .lane_ends = new_ids(arena, block_count),
                 .last_run = new_ids(arena, block_count)};
  sweep.plan.routes = NEW_ARRAY(arena, Route, survey_edges(&sweep));
  Groups ending_lanes = group_by(arena, sweep.lane_ends, block_count, layers->count);
  Groups ending_loops = group_by(arena, layers->loop_bottom, loop_count, layers->count);
  PUSH(arena, sweep.columns, (Column){.run = NO_ID, .meeting = NO_ID, .turns_at = NO_ID});
  PUSH(arena, sweep.plan.leans_right, false);

  for_each(&sweep, layers->blocks, 0, add_top_column);
  for (uint32_t layer = 0; layer < layers->count; layer++) {
    sweep.layer = layer;
    for_each(&sweep, layers->blocks, layer, place_block);
    for_each(&sweep, layers->blocks, layer, space_out_block);
    for_each(&sweep, layers->blocks, layer, leave_block);
    for_each(&sweep, layers->blocks, layer, route_back_edges);
    for_each(&sweep, layers->blocks, layer, hand_over_only_edge);
    for_each(&sweep, ending_lanes, layer, end_lane);
    for_each(&sweep, layers->blocks, layer, continue_under_block);
    for_each(&sweep, ending_loops, layer, end_loop);
    merge_neighbours(&sweep);
    if (layer + 1 < layers->count)
      for_each(&sweep, layers->blocks, layer + 1, join_runs);
  }
  return sweep.plan;
}
