#include "write/graph/card.h"

enum { BLOCK_NAME_COLUMNS = 26, REGISTER_COLUMNS = 7, LARGEST_DISTANCE_SHOWN = 999999 };

Card block_card(const Flow *flow, Id block, uint32_t max_lines) {
  Id first = flow->rows.block_starts[block], end = flow->rows.block_starts[block + 1];
  Card card = {.first_row = first, .end_row = end, .peaks = block_peaks(flow, block)};
  Bank tinting = leading_bank(flow);
  Id highest = card.peaks.row[tinting];
  Peak peak = flow->pressure.peaks[tinting];
  card.heat = (double)card.peaks.need[tinting] / MAX(peak.need, 1);
  card.has_peak = peak.row >= first && peak.row < end;
  if (end - first <= max_lines)
    return card;

  if (highest - first < max_lines - 1) {
    card.end_row = first + max_lines - 1;
  } else if (end - highest < max_lines) {
    card.first_row = end - (max_lines - 1);
  } else {
    card.first_row = highest - (max_lines - 2) / 2;
    card.end_row = card.first_row + max_lines - 2;
  }
  card.hidden_above = card.first_row - first;
  card.hidden_below = end - card.end_row;
  return card;
}

void put_card_name(Buffer *out, const Block *block, Syntax syntax) {
  put_escaped_within(out, block->name, syntax, BLOCK_NAME_COLUMNS);
  put_escaped_within(out, block->label, syntax, BLOCK_NAME_COLUMNS);
}

void put_card_needs(Buffer *out, const Flow *flow, const uint32_t need[BANK_COUNT]) {
  const char *separator = "";
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (is_shown_bank(&flow->pressure, bank)) {
      put_format(out, "%s%s %u", separator, bank_name(flow_machine(flow), bank), need[bank]);
      separator = ", ";
    }
}

uint32_t put_card_instruction(Buffer *out, const Flow *flow, Id row, Text furthest, Syntax syntax) {
  uint32_t room = ROW_COLUMNS - MIN(furthest.length, ROW_COLUMNS / 2);
  return room - put_escaped_within(out, flow_row_instruction(flow, row)->text, syntax, room);
}

void put_card_furthest(Buffer *out, Ranking *ranking, Id row, Syntax syntax) {
  const Flow *flow = ranking->model->flow;
  rank_row(ranking, row, (RankingFilter){.skipped_banks = ~(1U << leading_bank(flow)), .limit = 1});
  const Ranked *furthest = ranking->list.items;
  if (ranking->list.count == 0 || furthest->next_use.reason)
    return;
  NextUse use = furthest->next_use;
  put_escaped_within(out, flow->function->registers.items[furthest->reg].name, syntax, REGISTER_COLUMNS);
  if (use.kind == DISTANCE_OVERFLOWED)
    put(out, " overflowed");
  else if (use.distance > LARGEST_DISTANCE_SHOWN)
    put_format(out, " in over %d", LARGEST_DISTANCE_SHOWN);
  else
    put_format(out, " in %lld", (long long)use.distance);
  if (use.exits)
    put_format(out, " +%u exit%s", use.exits, use.exits > 1 ? "s" : "");
}

void put_function_title(Buffer *out, const Function *function, Syntax syntax, uint32_t columns) {
  put_escaped_within(out, function->name, syntax, columns);
  if (function->pass.length) {
    put(out, " (");
    put_escaped_within(out, function->pass, syntax, columns);
    put_char(out, ')');
  }
}
