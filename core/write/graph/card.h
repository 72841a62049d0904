// What a block shows in a drawing of the graph, whether that is DOT or SVG.
#ifndef NEXTUSE_WRITE_GRAPH_CARD_H
#define NEXTUSE_WRITE_GRAPH_CARD_H

#include "analysis/peaks.h"
#include "distance/ranking.h"
#include "support/escape.h"
#include "write/text/cells.h"

enum { LEAST_CARD_LINES = 3, ROW_COLUMNS = 64 };

// A block that is too long shows the rows around its greatest need, and a line for each part left out.
typedef struct {
  Id first_row, end_row;
  uint32_t hidden_above, hidden_below;
  BlockPeaks peaks;
  double heat; // Its need as a part of the peak, in the leading bank.
  bool has_peak;
} Card;

Card block_card(const Flow *flow, Id block, uint32_t max_lines);

// "bb.3.Flow"
void put_card_name(Buffer *out, const Block *block, Syntax syntax);
// "sgpr 2, vgpr 7", without the banks that the function does not use.
void put_card_needs(Buffer *out, const Flow *flow, const uint32_t need[BANK_COUNT]);
// The instruction, cut to leave room in ROW_COLUMNS for `furthest`. Gives the columns that stay free.
uint32_t put_card_instruction(Buffer *out, const Flow *flow, Id row, Text furthest, Syntax syntax);
// "%7 in 12" or "%7 in 12 +1 exit", for the leading bank; nothing when none of its registers has a distance.
void put_card_furthest(Buffer *out, Ranking *ranking, Id row, Syntax syntax);
// "sum_rows (machine-scheduler)", with the name and the pass each clipped to `columns`.
void put_function_title(Buffer *out, const Function *function, Syntax syntax, uint32_t columns);

#endif
