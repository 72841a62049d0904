#include "flow/pressure.h"

RowCounts count_row(const LiveCursor *before) {
  RowCounts counts;
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    counts.reading[bank] = counts.writing[bank] = before->halves[bank];

  const Row *row = &before->rows->list.items[before->row];
  for (Id i = row->first_access; i < row->first_access + row->access_count; i++) {
    const Access *access = &before->rows->accesses.items[i];
    const Register *reg = &before->function->registers.items[access->reg];
    uint32_t counted = register_halves(reg, access->live_before);
    counts.reading[reg->bank] += register_halves(reg, access->live_before | access->early_clobber) - counted;
    counts.writing[reg->bank] += register_halves(reg, access->live_after | access->written) - counted;
  }
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    counts.reading[bank] = registers_for_halves(counts.reading[bank]);
    counts.writing[bank] = registers_for_halves(counts.writing[bank]);
  }
  return counts;
}

static RowPressure row_pressure(const LiveCursor *before) {
  RowPressure result;
  RowCounts counts = count_row(before);
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    result.pressure[bank] = registers_for_halves(before->halves[bank]);
    result.need[bank] = MAX(counts.reading[bank], counts.writing[bank]);
  }
  return result;
}

Pressure find_pressure(Arena *arena, const Function *function, const Rows *rows, const Liveness *liveness) {
  Pressure pressure = {.of_row = NEW_ARRAY(arena, RowPressure, rows->list.count)};
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    pressure.peaks[bank].row = NO_ID;
    pressure.has_bank[bank] = is_native_bank(function->machine, bank);
  }
  for (Id reg = 0; reg < function->registers.count; reg++)
    pressure.has_unclassed |=
        rows->mention_rank[reg] != NO_ID && function->registers.items[reg].bank == BANK_REG;
  pressure.has_bank[BANK_REG] |= pressure.has_unclassed;

  Arena *scratch = arena_new(arena);
  LiveCursor cursor = live_cursor(scratch, function, rows, liveness);
  // Backwards, as a cursor enters a block at its end.
  for (Id row = rows->list.count; row-- > 0;) {
    live_cursor_seek(&cursor, row);
    pressure.of_row[row] = row_pressure(&cursor);
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
      uint32_t need = pressure.of_row[row].need[bank];
      if (need > 0 && need >= pressure.peaks[bank].need)
        pressure.peaks[bank] = (Peak){need, row};
    }
  }
  arena_free(scratch);
  return pressure;
}
