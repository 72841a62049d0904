#include "distance/ranking.h"
#include "write/text/budget.h"
#include "write/text/cells.h"
#include "write/text/fill.h"
#include "write/text/quote.h"
#include "write/text/real_spills.h"
#include "write/text/terminal.h"
#include "write/text/verdict.h"

enum { MOST_VALUES_LISTED = 10, WIDEST_CELL = 80, WIDEST_PLACE = 36 };

typedef enum {
  COLUMN_REGISTER,
  COLUMN_WEIGHT,
  COLUMN_DISTANCE,
  COLUMN_MADE,
  COLUMN_USED,
  COLUMN_COUNT
} Column;

typedef struct {
  Buffer cells[COLUMN_COUNT];
} Line;

static Line empty_line(Arena *arena) {
  Line line;
  for (Column column = 0; column < COLUMN_COUNT; column++)
    line.cells[column] = (Buffer){.arena = arena};
  return line;
}

static void put_row_reference(Buffer *cell, const Flow *flow, Id row) {
  const Instruction *instruction = flow_row_instruction(flow, row);
  put_format(cell, "line %u ", instruction->position.line);
  put_shown(cell, instruction->opcode);
}

static Line value_line(Arena *arena, const Flow *flow, Id row, const Ranked *ranked) {
  Line line = empty_line(arena);
  const Register *reg = &flow->function->registers.items[ranked->reg];
  put_register(&line.cells[COLUMN_REGISTER], flow->function, ranked->reg, ranked->next_use.lanes);
  put_integer(&line.cells[COLUMN_WEIGHT], register_weight(reg, ranked->next_use.lanes));
  put_distance(&line.cells[COLUMN_DISTANCE], &ranked->next_use);
  Id def = flow_def_row(flow, row, ranked->reg);
  if (def == NO_ID) {
    put(&line.cells[COLUMN_MADE], "live in");
  } else {
    put_row_reference(&line.cells[COLUMN_MADE], flow, def);
    SourceLocation source = flow_row_instruction(flow, def)->source;
    if (source.line)
      put_format(&line.cells[COLUMN_MADE], " (%.*s)", TEXT_ARGS(place_label(arena, source, WIDEST_PLACE)));
  }
  if (ranked->next_use.reason)
    put(&line.cells[COLUMN_USED], ranked->next_use.reason);
  else
    put_row_reference(&line.cells[COLUMN_USED], flow, ranked->next_use.use_row);
  return line;
}

// The first line holds the names of the columns.
static void put_lines(Buffer *out, const Line *lines, uint32_t count, bool color) {
  uint32_t widths[COLUMN_COUNT] = {0};
  for (uint32_t i = 0; i < count; i++)
    for (Column column = 0; column < COLUMN_COUNT; column++)
      widths[column] =
          MAX(widths[column], MIN(text_columns(buffer_text(&lines[i].cells[column])), WIDEST_CELL));
  for (uint32_t i = 0; i < count; i++) {
    put_style(out, color && i == 0, STYLE_DIM);
    put(out, "    ");
    for (Column column = 0; column < COLUMN_USED; column++)
      put_spaces(out, put_clipped(out, buffer_text(&lines[i].cells[column]), widths[column]),
                 widths[column] + 2);
    put_text(out, buffer_text(&lines[i].cells[COLUMN_USED]));
    put_style(out, color && i == 0, STYLE_PLAIN);
    put_char(out, '\n');
  }
}

static void put_live_values(Buffer *out, Ranking *ranking, Bank bank, Id row, bool color) {
  const Flow *flow = ranking->model->flow;
  rank_row(ranking, row, (RankingFilter){.skipped_banks = ~(1U << bank), .limit = MOST_VALUES_LISTED});
  if (ranking->list.count == 0)
    return;
  Line lines[MOST_VALUES_LISTED + 1] = {empty_line(ranking->arena)};
  const char *const names[] = {"live", "size", "distance", "made at", "next used at"};
  for (Column column = 0; column < COLUMN_COUNT; column++)
    put(&lines[0].cells[column], names[column]);
  uint32_t unlisted = 2 * flow->pressure.of_row[row].pressure[bank];
  for (uint32_t i = 0; i < ranking->list.count; i++) {
    const Ranked *ranked = &ranking->list.items[i];
    lines[i + 1] = value_line(ranking->arena, flow, row, ranked);
    unlisted -= register_halves(&flow->function->registers.items[ranked->reg], ranked->next_use.lanes);
  }
  put_lines(out, lines, ranking->list.count + 1, color);
  if (ranking->matching_count > ranking->list.count) {
    put_format(out, "    and %u more, in ", ranking->matching_count - ranking->list.count);
    put_counted(out, MAX(unlisted / 2, 1), bank_title(flow_machine(flow), bank));
    put(out, "; --format table lists them all\n");
  }
}

static void put_peak(Buffer *out, Ranking *ranking, Bank bank, bool color) {
  const Flow *flow = ranking->model->flow;
  Peak peak = flow->pressure.peaks[bank];
  const Instruction *instruction = flow_row_instruction(flow, peak.row);
  put(out, "\n  ");
  put_style(out, color, STYLE_ACCENT);
  put_format(out, "%s peak %u", bank_title(flow_machine(flow), bank), peak.need);
  put_style(out, color, STYLE_PLAIN);
  put_format(out, " at line %u, in ", instruction->position.line);
  put_shown(out, block_name(flow, instruction->block));
  if (block_loop_depth(&flow->loops, instruction->block))
    put_format(out, ", loop depth %u", block_loop_depth(&flow->loops, instruction->block));
  put(out, instruction->source.line ? ", from " : "");
  put_source_location(out, instruction->source);
  uint32_t live = flow->pressure.of_row[peak.row].pressure[bank];
  if (live < peak.need)
    put_format(out, ": %u live, and %u more for its results", live, peak.need - live);
  put_char(out, '\n');
  put_quote(out, flow->function, instruction->source);
  put(out, "    ");
  put_clipped(out, instruction->text, LINE_WIDTH);
  put_char(out, '\n');
  put_live_values(out, ranking, bank, peak.row, color);
}

void put_summary(Buffer *out, const Findings *findings, bool color) {
  Model *model = findings->model;
  const Flow *flow = model->flow;
  Arena *arena = arena_new(out->arena);
  Ranking ranking = ranking_new(arena, model);
  put_function_heading(out, model, color);
  put_verdict_section(out, &findings->verdict, color);
  put_fill_sections(out, &findings->fill, color);
  put_real_spills_section(out, findings->spills, color);
  BankList banks = shown_banks(flow);
  if (flow->pressure.peaks[banks.items[0]].need == 0) {
    put(out, flow->function->language == LANGUAGE_COUNTS ? "" : "\n  It needs no registers.\n");
    banks.count = 0;
  }
  for (uint32_t i = 0; i < banks.count; i++)
    put_peak(out, &ranking, banks.items[i], color);
  put_cuts_section(out, &findings->verdict, &findings->occupancy, color);
  if (findings->budget)
    put_budget_section(out, findings->budget, color);
  arena_free(arena);
}
