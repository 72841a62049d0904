#include "flow/live_cursor.h"

#include "support/progress.h"

LiveCursor live_cursor(Arena *arena, const Function *function, const Rows *rows, const Liveness *liveness) {
  uint32_t register_count = function->registers.count;
  return (LiveCursor){.registers = new_ids(arena, register_count),
                      .lanes = NEW_ARRAY(arena, Lanes, register_count),
                      .block = NO_ID,
                      .arena = arena,
                      .function = function,
                      .rows = rows,
                      .liveness = liveness,
                      .index_of = new_ids(arena, register_count)};
}

static void set_lanes(LiveCursor *cursor, Id reg, Lanes lanes) {
  Lanes old = cursor->lanes[reg];
  if (lanes == old)
    return;
  const Register *info = &cursor->function->registers.items[reg];
  cursor->halves[info->bank] += register_halves(info, lanes) - register_halves(info, old);
  cursor->lanes[reg] = lanes;
  if (!old) {
    cursor->index_of[reg] = cursor->count;
    cursor->registers[cursor->count++] = reg;
  } else if (!lanes) {
    Id moved = cursor->registers[--cursor->count];
    cursor->index_of[moved] = cursor->index_of[reg];
    cursor->registers[cursor->index_of[reg]] = moved;
  }
}

static void pass_row(LiveCursor *cursor, Id row_id, bool forwards) {
  const Row *row = &cursor->rows->list.items[row_id];
  count_steps(cursor->arena, row->access_count);
  for (Id i = row->first_access; i < row->first_access + row->access_count; i++) {
    const Access *access = &cursor->rows->accesses.items[i];
    set_lanes(cursor, access->reg, forwards ? access->live_after : access->live_before);
  }
}

static void move_within_block(LiveCursor *cursor, Id row) {
  while (cursor->row < row)
    pass_row(cursor, cursor->row++, true);
  while (cursor->row > row)
    pass_row(cursor, --cursor->row, false);
}

void live_cursor_to_end(LiveCursor *cursor, Id block) {
  while (cursor->count)
    cursor->lanes[cursor->registers[--cursor->count]] = 0;
  memset(cursor->halves, 0, sizeof(cursor->halves));
  const Liveness *liveness = cursor->liveness;
  for (Id entry = liveness->starts[block]; entry < liveness->starts[block + 1]; entry++)
    set_lanes(cursor, liveness->registers[entry], liveness->lanes[entry]);
  // This stands for the work of whatever walks through the block with the cursor.
  count_steps(cursor->arena, STEPS_PER_ITEM + cursor->count);
  cursor->block = block;
  cursor->row = cursor->rows->block_starts[block + 1];
}

void live_cursor_seek(LiveCursor *cursor, Id row) {
  Id block = cursor->rows->list.items[row].block;
  if (block != cursor->block)
    live_cursor_to_end(cursor, block);
  move_within_block(cursor, row);
}
