// Coordinates for the control-flow graph, in pixels, with y growing downwards. docs/development/layout.md has
// the rules that a layout keeps, and the method.
#ifndef NEXTUSE_LAYOUT_LAYOUT_H
#define NEXTUSE_LAYOUT_LAYOUT_H

#include "flow/flow.h"

// A block needs room for edges to meet it at different points.
enum { LEAST_BLOCK_SIDE = 4 };

// A block is header_height + line_height * MIN(its rows, max_lines) high.
typedef struct {
  uint32_t block_width, header_height, line_height, max_lines;
} LayoutOptions;

typedef struct {
  int64_t x, y, width, height;
} Box;

typedef struct {
  int64_t x, y;
} Point;

typedef struct {
  Id from, to;
  bool back; // It runs upwards, and enters its target from the left.
  uint32_t first_point, point_count;
} LayoutEdge;

typedef struct {
  int64_t width, height;
  Box *blocks, *loops;     // By their ids.
  ARRAY(LayoutEdge) edges; // Block by block, in the order of the successors.
  ARRAY(Point) points;
} Layout;

Layout lay_out(Arena *arena, const Flow *flow, LayoutOptions options);

#endif
