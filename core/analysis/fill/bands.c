#include "analysis/fill/bands.h"

// A column costs about as much as the function has rows, so this keeps the whole to about a second.
enum { MOST_ROWS_TIMES_COLUMNS = 20000000 };

static IdArray highest_rows(Arena *arena, const FullPressure *full, Bank bank, uint32_t columns) {
  uint32_t row_count = full->spills->flow->rows.list.count;
  columns = MIN(MIN(columns, row_count), MOST_ROWS_TIMES_COLUMNS / MAX(row_count, 1) + 1);
  IdArray rows = {0};
  uint32_t highest = 0;
  for (Id row = 0; row < row_count; row++) {
    uint32_t height = full_pressure_at(full, row, bank);
    if ((uint64_t)row * columns / row_count == rows.count)
      PUSH(arena, rows, row);
    else if (height > highest)
      LAST(rows) = row;
    if (LAST(rows) == row)
      highest = height;
  }
  return rows;
}

static FillGroups groups_at(Arena *arena, Charges *charges, Id row, Bank bank, Grouping grouping) {
  return group_fillers(arena, charges, find_fillers(arena, charges, row, bank), grouping, NO_ID);
}

static void add_band(Arena *arena, Bands *bands, Id key, SourceLocation source) {
  PUSH(arena, bands->bands, (Band){key, source, NEW_ARRAY(arena, uint32_t, bands->rows.count)});
}

static void choose_bands(Arena *arena, Bands *bands, Charges *charges, Bank bank) {
  if (bands->grouping == BY_KIND) {
    for (FillKind kind = 0; kind < FILL_KIND_COUNT; kind++)
      add_band(arena, bands, kind, (SourceLocation){0});
    return;
  }
  FillGroups lines = groups_at(arena, charges, full_peak(charges->full, bank).row, bank, BY_LINE);
  for (uint32_t i = 0; i < MIN(lines.count, MOST_LINE_BANDS) && lines.items[i].key != NO_ID; i++)
    add_band(arena, bands, lines.items[i].key, lines.items[i].source);
  add_band(arena, bands, NO_ID, (SourceLocation){0});
}

static void drop_empty_bands(Bands *bands) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < bands->bands.count; i++) {
    bool is_used = false;
    for (uint32_t column = 0; column < bands->rows.count; column++)
      is_used |= bands->bands.items[i].sizes[column] > 0;
    if (is_used)
      bands->bands.items[kept++] = bands->bands.items[i];
  }
  bands->bands.count = kept;
}

Bands find_bands(Arena *arena, Charges *charges, Bank bank, Grouping grouping, uint32_t columns) {
  Bands bands = {grouping, counted_banks(charges->full, bank),
                 highest_rows(arena, charges->full, bank, columns)};
  choose_bands(arena, &bands, charges, bank);
  Arena *scratch = arena_new(arena);
  for (uint32_t column = 0; column < bands.rows.count; column++) {
    FillGroups groups = groups_at(scratch, charges, bands.rows.items[column], bank, grouping);
    for (uint32_t i = 0; i < groups.count; i++) {
      Band *band = bands.bands.items;
      while (band->key != groups.items[i].key && band->key != NO_ID)
        band++;
      band->sizes[column] += groups.items[i].size;
    }
    arena_clear(scratch);
  }
  arena_free(scratch);
  drop_empty_bands(&bands);
  return bands;
}
