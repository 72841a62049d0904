// The last step of a layout: from a plan to coordinates.
#include "layout/layout.h"

#include "layout/plan.h"
#include "support/heap.h"

enum {
  MARGIN = 16,
  TRACK_GAP = 10,
  ABOVE_BLOCK = 16, // Room for an arrowhead.
  LEAST_LAYER_GAP = 28,
  LOOP_TOP = 22, // Room for a label.
  LOOP_BOTTOM = 12,
};

typedef struct {
  Layout layout;
  Arena *arena, *scratch;
  const Flow *flow;
  LayoutOptions options;
  Layers layers;
  Plan plan;
  int64_t *column_x;
  int64_t *bus_left, *bus_right, *bus_y;
  Groups buses_by_band;
  Heap by_start, tracks; // Scratch.
} Placer;

static void place_columns(Placer *placer) {
  const Plan *plan = &placer->plan;
  uint32_t column_count = plan->leans_right.count, width = placer->options.block_width;
  int64_t *x = placer->column_x = solve_spacing(&plan->spacing, column_count, plan->leans_right.items);

  // The outermost things are blocks, lanes and loops' sides, or edges that pass them.
  int64_t left = INT64_MAX, right = 0;
  for (Id column = 1; column < column_count; column++) {
    left = MIN(left, x[column]);
    right = MAX(right, x[column]);
  }
  for (Id block = 0; block < placer->flow->function->blocks.count; block++) {
    left = MIN(left, x[plan->block_column[block]] - width / 2);
    right = MAX(right, x[plan->block_column[block]] - width / 2 + width);
  }
  for (Id column = 1; column < column_count; column++)
    x[column] += MARGIN - left;
  placer->layout.width = MARGIN + right - left + MARGIN;
}

static void measure_buses(Placer *placer) {
  const Plan *plan = &placer->plan;
  uint32_t count = plan->bus_bands.count;
  placer->bus_left = NEW_ARRAY(placer->scratch, int64_t, count);
  placer->bus_right = NEW_ARRAY(placer->scratch, int64_t, count);
  placer->bus_y = NEW_ARRAY(placer->scratch, int64_t, count);
  for (uint32_t i = 0; i < plan->pins.count; i++) {
    Id bus = plan->pins.items[i].bus;
    int64_t x = placer->column_x[plan->pins.items[i].column];
    placer->bus_left[bus] = placer->bus_right[bus] ? MIN(placer->bus_left[bus], x) : x;
    placer->bus_right[bus] = MAX(placer->bus_right[bus], x);
  }
  placer->buses_by_band =
      group_by(placer->scratch, plan->bus_bands.items, count, placer->layers.count * BAND_COUNT);
}

// Puts a band's buses on as few tracks under `y` as keep them apart. Gives the y of the last track.
// Back edges are taken from the right, so that an inner loop's turns up before an outer loop's passes.
static int64_t place_band(Placer *placer, uint32_t layer, Band band, int64_t y) {
  Ids buses = group_members(placer->buses_by_band, layer * BAND_COUNT + band);
  int64_t width = placer->layout.width;
  const int64_t *left = placer->bus_left, *right = placer->bus_right;
  for (uint32_t i = 0; i < buses.count; i++) {
    Id bus = buses.items[i];
    heap_push(placer->scratch, &placer->by_start,
              (uint64_t)(band == BAND_LEAVE ? width - right[bus] : left[bus]), bus);
  }
  Heap *tracks = &placer->tracks; // The last bus of each, by where it ends.
  tracks->count = 0;
  while (placer->by_start.count) {
    HeapItem next = heap_pop(&placer->by_start);
    if (tracks->count && tracks->items[0].cost < next.cost)
      placer->bus_y[next.id] = placer->bus_y[heap_pop(tracks).id];
    else
      placer->bus_y[next.id] = y += TRACK_GAP;
    heap_push(placer->scratch, tracks, next.cost + (uint64_t)(right[next.id] - left[next.id]), next.id);
  }
  return y;
}

static bool opens_loop(const Placer *placer, Ids blocks) {
  const Loops *loops = &placer->flow->loops;
  for (uint32_t i = 0; i < blocks.count; i++) {
    Id loop = loops->of_block[blocks.items[i]];
    if (loop != NO_ID && loops->list.items[loop].header == blocks.items[i])
      return true;
  }
  return false;
}

// Gives the bottom of the tallest.
static int64_t place_blocks(Placer *placer, Ids blocks, int64_t y) {
  LayoutOptions options = placer->options;
  const Id *row_starts = placer->flow->rows.block_starts;
  int64_t bottom = y;
  for (uint32_t i = 0; i < blocks.count; i++) {
    Id block = blocks.items[i];
    int64_t lines = MIN(row_starts[block + 1] - row_starts[block], options.max_lines);
    Box box = {placer->column_x[placer->plan.block_column[block]] - options.block_width / 2, y,
               options.block_width, options.header_height + lines * options.line_height};
    placer->layout.blocks[block] = box;
    bottom = MAX(bottom, y + box.height);
  }
  return bottom;
}

// Ends the loops under `y`, inner ones first. Gives the bottom of the lowest.
static int64_t place_loops(Placer *placer, Ids loops, int64_t y, int64_t *inner_bottoms) {
  int64_t lowest = y;
  for (uint32_t i = loops.count; i-- > 0;) {
    Id id = loops.items[i];
    const Loop *loop = &placer->flow->loops.list.items[id];
    int64_t left = placer->column_x[placer->plan.loop_left[id]];
    int64_t top = placer->layout.blocks[loop->header].y - LOOP_TOP;
    int64_t bottom = MAX(y, inner_bottoms[id]) + LOOP_BOTTOM;
    placer->layout.loops[id] =
        (Box){left, top, placer->column_x[placer->plan.loop_right[id]] - left, bottom - top};
    if (loop->parent != NO_ID)
      inner_bottoms[loop->parent] = MAX(inner_bottoms[loop->parent], bottom);
    lowest = MAX(lowest, bottom);
  }
  return lowest;
}

static void place_layers(Placer *placer) {
  const Layers *layers = &placer->layers;
  uint32_t loop_count = placer->flow->loops.list.count;
  Groups ending_loops = group_by(placer->scratch, layers->loop_bottom, loop_count, layers->count);
  int64_t *inner_bottoms = NEW_ARRAY(placer->scratch, int64_t, loop_count);
  int64_t y = 0, least_top = MARGIN;
  for (uint32_t layer = 0; layer < layers->count; layer++) {
    Ids blocks = group_members(layers->blocks, layer);
    y += opens_loop(placer, blocks) ? LOOP_BOTTOM + LOOP_TOP : ABOVE_BLOCK;
    y = place_blocks(placer, blocks, MAX(y, least_top));
    least_top = y + LEAST_LAYER_GAP;
    y = place_band(placer, layer, BAND_LEAVE, y);
    y = place_band(placer, layer, BAND_BRANCH, y);
    y = place_loops(placer, group_members(ending_loops, layer), y, inner_bottoms);
    y = place_band(placer, layer, BAND_JOIN, y);
  }
  placer->layout.height = y + MARGIN;
}

static void add_point(Placer *placer, int64_t x, int64_t y) {
  PUSH(placer->arena, placer->layout.points, (Point){x, y});
}

static void cross_over(Placer *placer, Id bus, Id column) {
  add_point(placer, LAST(placer->layout.points).x, placer->bus_y[bus]);
  add_point(placer, placer->column_x[column], placer->bus_y[bus]);
}

static void trace_edge_down(Placer *placer, Route route, const Box *from, const Box *to) {
  const Run *runs = placer->plan.runs.items;
  add_point(placer, from->x + from->width / 2, from->y + from->height);
  if (route.bus != NO_ID)
    cross_over(placer, route.bus, runs[route.run].column);
  for (const Run *run = &runs[route.run]; run->next != NO_ID; run = &runs[run->next])
    cross_over(placer, run->bus, runs[run->next].column);
  add_point(placer, to->x + to->width / 2, to->y);
}

static void trace_back_edge(Placer *placer, Route route, const Box *from, const Box *to, Id lane) {
  int64_t lane_x = placer->column_x[lane], inset = placer->options.header_height / 3;
  if (route.bus == NO_ID) {
    add_point(placer, from->x, from->y + from->height - inset);
    add_point(placer, lane_x, from->y + from->height - inset);
  } else {
    int64_t quarter = lane_x < from->x ? from->width / 4 : from->width - from->width / 4;
    add_point(placer, from->x + quarter, from->y + from->height);
    cross_over(placer, route.bus, lane);
  }
  add_point(placer, lane_x, to->y + inset);
  add_point(placer, to->x, to->y + inset);
}

static void trace_edges(Placer *placer) {
  Layout *layout = &placer->layout;
  const Function *function = placer->flow->function;
  for (Id from = 0; from < function->blocks.count; from++) {
    Ids successors = function->blocks.items[from].successors;
    for (uint32_t i = 0; i < successors.count; i++) {
      Route route = placer->plan.routes[layout->edges.count];
      Id to = successors.items[i];
      uint32_t first = layout->points.count;
      if (route.run == NO_ID)
        trace_back_edge(placer, route, &layout->blocks[from], &layout->blocks[to], placer->plan.lane[to]);
      else
        trace_edge_down(placer, route, &layout->blocks[from], &layout->blocks[to]);
      PUSH(placer->arena, layout->edges,
           (LayoutEdge){from, to, route.run == NO_ID, first, layout->points.count - first});
    }
  }
}

Layout lay_out(Arena *arena, const Flow *flow, LayoutOptions options) {
  Placer placer = {.layout = {.blocks = NEW_ARRAY(arena, Box, flow->function->blocks.count),
                              .loops = NEW_ARRAY(arena, Box, flow->loops.list.count)},
                   .arena = arena,
                   .scratch = arena_new(arena),
                   .flow = flow,
                   .options = options};
  placer.layers = find_layers(placer.scratch, flow);
  placer.plan = plan_layout(placer.scratch, flow, &placer.layers, options.block_width);
  place_columns(&placer);
  measure_buses(&placer);
  place_layers(&placer);
  trace_edges(&placer);
  arena_free(placer.scratch);
  return placer.layout;
}
