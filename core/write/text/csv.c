#include "write/text/csv.h"

#include "distance/ranking.h"
#include "support/escape.h"
#include "support/progress.h"
#include "support/scan.h"
#include "target/machines.h"

// A spreadsheet takes a cell for a formula by its first character, quoted or not. An apostrophe before
// that keeps it text.
static void put_field(Buffer *out, Text text) {
  if (text.length == 0)
    return;
  uint32_t first = 0;
  while (first + 1 < text.length && text.start[first] == ' ')
    first++;
  put(out, text.start[first] && strchr("=+-@", text.start[first]) ? "\"'" : "\"");
  put_escaped(out, text, SYNTAX_CSV);
  put_char(out, '"');
}

// Quoted only where it must be.
static void put_name_field(Buffer *out, Text name) {
  Text rest = name;
  while (take_while(&rest, is_word_char).length || eat_char(&rest, '.'))
    continue;
  if (rest.length)
    put_field(out, name);
  else
    put_text(out, name);
}

// These two write the columns of BANK_NAMES from `first` up to `end`, each after a comma.
static void put_bank_headings(Buffer *out, Id first, Id end) {
  for (Id name = first; name < end; name++)
    put_format(out, ",%s_pressure,%s_need", BANK_NAMES[name], BANK_NAMES[name]);
}

static void put_bank_fields(Buffer *out, const Flow *flow, Id row, Id first, Id end) {
  const RowPressure *pressure = &flow->pressure.of_row[row];
  for (Id name = first; name < end; name++) {
    Bank bank = find_bank(flow_machine(flow), text_of(BANK_NAMES[name]));
    if (bank != NO_ID && flow->pressure.has_bank[bank])
      put_format(out, ",%u,%u", pressure->pressure[bank], pressure->need[bank]);
    else
      put(out, ",,");
  }
}

Id csv_bank_end(const Machine *machine) {
  Id end = 0;
  for (Id name = FIRST_CPU_BANK_NAME; name < BANK_NAME_COUNT; name++)
    if (find_bank(machine, text_of(BANK_NAMES[name])) != NO_ID)
      end = MAX(name + 1, END_OF_CPU_BANK_NAMES);
  return end;
}

void put_csv_header(Buffer *out, Id bank_end) {
  put(out, "function,pass,model,block,loop_depth,line,instruction");
  put_bank_headings(out, 0, FIRST_CPU_BANK_NAME);
  put(out, ",register,bank,rank,distance,exits,reason");
  put_bank_headings(out, FIRST_CPU_BANK_NAME, bank_end);
  put_char(out, '\n');
}

static void put_row_fields(Buffer *out, const Model *model, Id row) {
  const Flow *flow = model->flow;
  const Instruction *instruction = flow_row_instruction(flow, row);
  put_field(out, flow->function->name);
  put_char(out, ',');
  put_field(out, flow->function->pass);
  put_format(out, ",%s,", model_name(model->kind));
  put_name_field(out, flow->function->blocks.items[instruction->block].name);
  put_format(out, ",%u,%u,", block_loop_depth(&flow->loops, instruction->block), instruction->position.line);
  put_field(out, instruction->text);
  put_bank_fields(out, flow, row, 0, FIRST_CPU_BANK_NAME);
  put_char(out, ',');
}

static void put_register_fields(Buffer *out, const Model *model, const Ranked *ranked, uint32_t rank) {
  const Register *reg = &model->flow->function->registers.items[ranked->reg];
  put_field(out, reg->name);
  put_format(out, ",%s,", bank_name(flow_machine(model->flow), reg->bank));
  if (ranked->next_use.reason) {
    put(out, ",,,");
    put_field(out, text_of(ranked->next_use.reason));
  } else {
    put_format(out, "%u,%lld,", rank, (long long)ranked->next_use.distance);
    if (model->kind == MODEL_EXACT)
      put_integer(out, ranked->next_use.exits);
    put_char(out, ',');
  }
}

void put_csv_function(Buffer *out, Arena *arena, Model *model, Id bank_end) {
  Ranking ranking = ranking_new(arena, model);
  Buffer row_fields = {.arena = arena};
  for (Id row = 0; row < model->flow->rows.list.count; row++) {
    progress_to(arena, PHASE_WRITING, row, model->flow->rows.list.count);
    row_fields.length = 0;
    put_row_fields(&row_fields, model, row);
    rank_row(&ranking, row, (RankingFilter){0});
    for (uint32_t i = 0; i < MAX(ranking.list.count, 1); i++) {
      put_text(out, buffer_text(&row_fields));
      if (ranking.list.count)
        put_register_fields(out, model, &ranking.list.items[i], i + 1);
      else
        put(out, ",,,,,");
      put_bank_fields(out, model->flow, row, FIRST_CPU_BANK_NAME, bank_end);
      put_char(out, '\n');
    }
  }
}
