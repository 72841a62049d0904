// Shortest paths to the next read, for the exact model. A register is cut into pieces, sets of
// lanes that every operand treats alike, and each piece is then one plain variable. A register
// is solved when it is first asked about.
#ifndef NEXTUSE_DISTANCE_EXACT_PATHS_H
#define NEXTUSE_DISTANCE_EXACT_PATHS_H

#include "flow/flow.h"

// Loops left in the upper half and rows passed in the lower, so that costs add and compare as numbers.
typedef uint64_t Cost;
enum { COST_EXITS_SHIFT = 32 };

typedef struct {
  Cost cost;
  Id use_row;
  Id next_block; // The next block that it passes whole; NO_ID when it goes straight to the use.
} Route;

typedef struct {
  Lanes lanes;
  Ids reads;            // The rows that read it, rising.
  uint32_t latest_read; // The index that was last looked up, which mostly serves the next row too.
} Piece;

typedef struct {
  Piece *items; // By rising mask.
  uint32_t count;
} Pieces;

typedef struct ExactPaths ExactPaths;

ExactPaths *exact_paths_new(Arena *arena, const Flow *flow);
Pieces pieces_of(ExactPaths *paths, Id reg);
// From just before `row`, or from the block's end if the row is past it. The piece is live there.
Route route_from(ExactPaths *paths, Id block, Id row, Id reg, uint32_t piece);
// The rows from `first` up to `end` that count towards a distance: all but PHIs.
uint32_t rows_passed(const ExactPaths *paths, Id first, Id end);

#endif
