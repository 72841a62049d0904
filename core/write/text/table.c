#include "distance/ranking.h"
#include "support/progress.h"
#include "write/text/cells.h"
#include "write/text/terminal.h"

enum { WIDEST_INSTRUCTION_COLUMN = 72, NUMBER_COLUMN = 6 };

static uint32_t instruction_column(const Flow *flow) {
  uint32_t width = (uint32_t)strlen("instruction");
  for (Id row = 0; row < flow->rows.list.count; row++)
    width = MAX(width, MIN(text_columns(flow_row_instruction(flow, row)->text), WIDEST_INSTRUCTION_COLUMN));
  return width;
}

static int bank_column(const Flow *flow, Bank bank) {
  return (int)MAX(strlen(bank_name(flow_machine(flow), bank)), NUMBER_COLUMN - 1);
}

static void put_column_names(Buffer *out, const Flow *flow, uint32_t width) {
  put_format(out, "\n%*s", NUMBER_COLUMN, "line");
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (is_shown_bank(&flow->pressure, bank))
      put_format(out, " %*s", bank_column(flow, bank), bank_name(flow_machine(flow), bank));
  put_format(out, "  %-*s  next uses, furthest first\n", (int)width, "instruction");
}

static void put_block_line(Buffer *out, const Flow *flow, Id id, bool color) {
  const Block *block = &flow->function->blocks.items[id];
  put_style(out, color, STYLE_BOLD);
  put_shown(out, block->name);
  put_shown(out, block->label);
  put_style(out, color, STYLE_PLAIN);
  if (block_loop_depth(&flow->loops, id))
    put_format(out, "  loop depth %u", block_loop_depth(&flow->loops, id));
  for (uint32_t i = 0; i < block->successors.count; i++) {
    put(out, i ? ", " : "  -> ");
    put_shown(out, block_name(flow, block->successors.items[i]));
  }
  put_char(out, '\n');
}

static void put_row(Buffer *out, Ranking *ranking, Id row, uint32_t width, bool color) {
  const Flow *flow = ranking->model->flow;
  const Instruction *instruction = flow_row_instruction(flow, row);
  put_format(out, "%*u", NUMBER_COLUMN, instruction->position.line);
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (is_shown_bank(&flow->pressure, bank))
      put_format(out, " %*u", bank_column(flow, bank), flow->pressure.of_row[row].need[bank]);
  put(out, "  ");
  put_shown(out, instruction->text);
  uint32_t used = text_columns(instruction->text);

  rank_row(ranking, row, (RankingFilter){0});
  for (uint32_t i = 0; i < ranking->list.count; i++) {
    const Ranked *ranked = &ranking->list.items[i];
    bool furthest = i == 0 && !ranked->next_use.reason;
    put_spaces(out, i == 0 ? used : width, width);
    put(out, i == 0 ? "  " : ", ");
    put_style(out, color && furthest, STYLE_ACCENT);
    put_register(out, flow->function, ranked->reg, ranked->next_use.lanes);
    put(out, ": ");
    put_distance(out, &ranked->next_use);
    put_style(out, color && furthest, STYLE_PLAIN);
  }
  put_char(out, '\n');
}

void put_table(Buffer *out, Model *model, bool color) {
  const Flow *flow = model->flow;
  uint32_t width = instruction_column(flow);
  Arena *arena = arena_new(out->arena);
  Ranking ranking = ranking_new(arena, model);
  put_function_heading(out, model, color);
  put_style(out, color, STYLE_DIM);
  put_column_names(out, flow, width);
  put_style(out, color, STYLE_PLAIN);
  for (Id block = 0; block < flow->function->blocks.count; block++) {
    put_block_line(out, flow, block, color);
    for (Id row = flow->rows.block_starts[block]; row < flow->rows.block_starts[block + 1]; row++) {
      put_row(out, &ranking, row, width, color);
      progress_to(arena, PHASE_WRITING, row, flow->rows.list.count);
    }
  }
  arena_free(arena);
}
