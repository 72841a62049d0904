#include "write/text/markdown.h"

#include "distance/shortlist.h"
#include "support/escape.h"
#include "support/progress.h"
#include "support/scan.h"
#include "write/text/cells.h"

// A comment on GitHub is short of room, and a reviewer of patience.
enum { MOST_REGISTERS = 4 };

// Inside code, a name such as "@sum" or "#1" also mentions nobody. Renderers differ on a backtick or a
// pipe in a code span in a table, so such text goes into an element, spelled with character references.
static void put_code(Buffer *out, Text text) {
  bool is_plain = text.length > 0;
  for (uint32_t i = 0; i < text.length; i++)
    is_plain &= text.start[i] != '`' && text.start[i] != '|';
  put(out, is_plain ? "`" : "<code>");
  put_escaped(out, text, is_plain ? SYNTAX_PLAIN : SYNTAX_MARKDOWN);
  put(out, is_plain ? "`" : "</code>");
}

// Most names need no code span to stay text.
static void put_block_name(Buffer *out, Text name) {
  Text rest = name;
  while (take_while(&rest, is_letter).length || take_while(&rest, is_digit).length || eat_char(&rest, '.'))
    continue;
  if (rest.length || text_starts_with(name, "www."))
    put_code(out, name);
  else
    put_text(out, name);
}

static void put_table_head(Buffer *out, const Model *model) {
  const Flow *flow = model->flow;
  put(out, "### ");
  put_code(out, flow->function->name);
  if (flow->function->pass.length) {
    put(out, " (");
    put_code(out, flow->function->pass);
    put_char(out, ')');
  }
  put_format(out, "\n\nModel: %s; ", model_name(model->kind));
  put_peaks(out, flow);
  put(out, ".\n\n| Line | Block | Instruction |");
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (is_shown_bank(&flow->pressure, bank))
      put_format(out, " %s pressure |", bank_name(flow_machine(flow), bank));
  put(out, " Next uses, furthest first |\n| --: | --- | --- |");
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (is_shown_bank(&flow->pressure, bank))
      put(out, " --: |");
  put(out, " --- |\n");
}

static void put_next_uses(Buffer *out, Shortlist *shortlist, Id row) {
  const Ranking *ranking = rank_furthest(shortlist, row);
  for (uint32_t i = 0; i < ranking->list.count; i++) {
    const Ranked *ranked = &ranking->list.items[i];
    put(out, i ? ", " : " ");
    put_code(out, ranking->model->flow->function->registers.items[ranked->reg].name);
    put_char(out, ' ');
    put_distance(out, &ranked->next_use);
  }
  if (ranking->matching_count > ranking->list.count)
    put_format(out, ", and %u more", ranking->matching_count - ranking->list.count);
}

void put_markdown_function(Buffer *out, Arena *arena, Model *model) {
  const Flow *flow = model->flow;
  Shortlist *shortlist = shortlist_new(arena, model, MOST_REGISTERS);
  put_table_head(out, model);
  for (Id row = 0; row < flow->rows.list.count; row++) {
    const Instruction *instruction = flow_row_instruction(flow, row);
    progress_to(arena, PHASE_WRITING, row, flow->rows.list.count);
    put_format(out, "| %u |", instruction->position.line);
    if (row == flow->rows.block_starts[instruction->block]) {
      put_char(out, ' ');
      put_block_name(out, block_name(flow, instruction->block));
      if (block_loop_depth(&flow->loops, instruction->block))
        put_format(out, ", loop depth %u", block_loop_depth(&flow->loops, instruction->block));
    }
    put(out, " | ");
    put_code(out, instruction->text);
    put(out, " |");
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
      if (is_shown_bank(&flow->pressure, bank))
        put_format(out, flow->pressure.peaks[bank].row == row ? " **▲ %u** |" : " %u |",
                   flow->pressure.of_row[row].need[bank]);
    put_next_uses(out, shortlist, row);
    put(out, " |\n");
  }
}
