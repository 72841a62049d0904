#include "write/text/live_values.h"

#include "distance/ranking.h"
#include "write/text/cells.h"
#include "write/text/quote.h"

enum { WIDEST_CELL = 80, WIDEST_LINE = 120, NARROWEST_USE = 16, WIDEST_OPCODE = 24, WIDEST_PLACE = 20 };

typedef enum {
  COLUMN_REGISTER,
  COLUMN_WEIGHT,
  COLUMN_DISTANCE,
  COLUMN_DEFINED,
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
  put_clipped(cell, instruction->opcode, WIDEST_OPCODE);
}

static Line value_line(Arena *arena, const Flow *flow, Id row, const Ranked *ranked) {
  Line line = empty_line(arena);
  const Register *reg = &flow->function->registers.items[ranked->reg];
  put_register(&line.cells[COLUMN_REGISTER], flow->function, ranked->reg, ranked->next_use.lanes);
  put_integer(&line.cells[COLUMN_WEIGHT], register_weight(reg, ranked->next_use.lanes));
  put_distance(&line.cells[COLUMN_DISTANCE], &ranked->next_use);
  Id def = flow_def_row(flow, row, ranked->reg);
  if (def == NO_ID) {
    put(&line.cells[COLUMN_DEFINED], "live in");
  } else {
    put_row_reference(&line.cells[COLUMN_DEFINED], flow, def);
    SourceLocation source = flow_row_instruction(flow, def)->source;
    if (source.line)
      put_format(&line.cells[COLUMN_DEFINED], " (%.*s)", TEXT_ARGS(place_label(arena, source, WIDEST_PLACE)));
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
  uint32_t taken = 4;
  for (Column column = 0; column < COLUMN_USED; column++)
    taken += widths[column] + 2;
  widths[COLUMN_USED] = MAX(WIDEST_LINE - MIN(taken, WIDEST_LINE), NARROWEST_USE);
  for (uint32_t i = 0; i < count; i++) {
    put_style(out, color && i == 0, STYLE_DIM);
    put(out, "    ");
    for (Column column = 0; column < COLUMN_USED; column++)
      put_spaces(out, put_clipped(out, buffer_text(&lines[i].cells[column]), widths[column]),
                 widths[column] + 2);
    put_clipped(out, buffer_text(&lines[i].cells[COLUMN_USED]), widths[COLUMN_USED]);
    put_style(out, color && i == 0, STYLE_PLAIN);
    put_char(out, '\n');
  }
}

static void put_live_values(Buffer *out, Ranking *ranking, Bank bank, Id row, uint32_t most, bool color) {
  const Flow *flow = ranking->model->flow;
  rank_row(ranking, row, (RankingFilter){.skipped_banks = ~(1U << bank), .limit = most});
  if (ranking->list.count == 0)
    return;
  Line lines[MOST_VALUES_LISTED + 1] = {empty_line(ranking->arena)};
  const char *const names[] = {"live", "size", "distance", "defined at", "next used at"};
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

// The register pressure has one figure, which takes in what is spilled.
static void put_peak_heading(Buffer *out, const Fill *fill, Bank bank, bool color) {
  const Flow *flow = fill->charges->full->spills->flow;
  const char *title = bank_title(flow_machine(flow), bank);
  Peak peak = flow->pressure.peaks[bank];
  if (fill->banks >> bank & 1 ? fill->total == peak.need
                              : full_peak(fill->charges->full, bank).need <= peak.need)
    put_heading(out, color, "%s peak %u", title, peak.need);
  else
    put_heading(out, color, "Most in %ss: %u", title, peak.need);
  const Instruction *instruction = flow_row_instruction(flow, peak.row);
  put_format(out, " at line %u, in ", instruction->position.line);
  put_shown(out, block_name(flow, instruction->block));
  if (block_loop_depth(&flow->loops, instruction->block))
    put_format(out, ", loop depth %u", block_loop_depth(&flow->loops, instruction->block));
  if (instruction->source.line) {
    put(out, ", from ");
    put_shown(out, place_label(out->arena, instruction->source, WIDEST_PLACE));
  }
  put_char(out, '\n');
}

void put_live_values_section(Buffer *out, const Findings *findings, Bank bank, uint32_t most, bool color) {
  const Flow *flow = findings->model->flow;
  Id row = flow->pressure.peaks[bank].row;
  put_peak_heading(out, &findings->fill, bank, color);
  if (most == MOST_VALUES_LISTED) {
    uint32_t live = flow->pressure.of_row[row].pressure[bank], need = flow->pressure.peaks[bank].need;
    put_quote(out, flow->function, flow_row_instruction(flow, row)->source);
    put(out, "    ");
    put_clipped(out, flow_row_instruction(flow, row)->text, LINE_WIDTH - 4);
    put_char(out, '\n');
    if (live < need)
      put_format(out, "    %u are live before it, and its results take %u more\n", live, need - live);
  }
  Arena *arena = arena_new(out->arena);
  Ranking ranking = ranking_new(arena, findings->model);
  put_live_values(out, &ranking, bank, row, most, color);
  arena_free(arena);
}
