// The second step of a layout: what stands left of what, and how each edge goes, without coordinates.
//
// Everything vertical stands in a column, which has one x for its whole length: a chain of blocks with
// the edges between them, a long edge, the lane that back edges climb, or one side of a loop's box.
// Everything horizontal is a bus in the gap under a layer.
#ifndef NEXTUSE_LAYOUT_PLAN_H
#define NEXTUSE_LAYOUT_PLAN_H

#include "layout/layers.h"
#include "layout/spacing.h"

// The parts of the gap under a layer, from the top. Loops end between the last two.
typedef enum {
  BAND_LEAVE,  // From blocks to lanes, and to neighbours that take over their only edge.
  BAND_BRANCH, // From a block to its edges' columns.
  BAND_JOIN,   // Between columns that lead to the same block.
  BAND_COUNT
} Band;

// A stretch of one column that all edges in it follow down to the same block.
typedef struct {
  Id column, target;
  Id bus, next; // It ends by crossing over to the run `next`, or in its target when that is NO_ID.
} Run;

typedef struct {
  // It starts by crossing over to its run or lane. NO_ID for an edge that goes straight down, and for
  // a back edge with nothing between its block and the lane.
  Id bus;
  Id run; // NO_ID for a back edge.
} Route;

// Where a bus touches a column.
typedef struct {
  Id bus, column;
} Pin;

typedef struct {
  Id *block_column;
  Id *lane;                   // For each block, the column of the back edges to it, or NO_ID.
  Id *loop_left, *loop_right; // The columns of each loop's sides.
  Route *routes;              // Block by block, in the order of the successors.
  ARRAY(Run) runs;
  IdArray bus_bands; // For each bus, layer * BAND_COUNT + band.
  ARRAY(Pin) pins;
  ARRAY(bool) leans_right; // For each column, whether what it belongs to is on its right.
  Spacing spacing;         // Of the columns' centres.
} Plan;

Plan plan_layout(Arena *arena, const Flow *flow, const Layers *layers, uint32_t block_width);

#endif
