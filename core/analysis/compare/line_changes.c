#include "analysis/compare/line_changes.h"

static PartChanges rank_parts(Arena *arena, PartChanges parts) {
  uint64_t *keys = NEW_ARRAY(arena, uint64_t, parts.count);
  for (Id i = 0; i < parts.count; i++) {
    int64_t change = part_change(&parts.items[i]);
    keys[i] = (uint64_t) ~(uint32_t)MAX(change, -change) << 32 | i;
  }
  sort_keys(keys, parts.count);
  PartChanges ranked = {0};
  for (Id i = 0; i < parts.count; i++)
    PUSH(arena, ranked, parts.items[(Id)keys[i]]);
  return ranked;
}

static void add_side(PartChange *part, Side side, Text file, const ProfiledLine *line) {
  part->places[side] = (SourceLocation){file, line->line};
  part->sizes[side] = line->size;
  part->spills[side] = line->spills;
  if (line->kind != FILL_KIND_COUNT && (part->kind == FILL_KIND_COUNT || line->size >= part->sizes[!side]))
    part->kind = line->kind;
}

static void keep_if_costly(Arena *arena, PartChanges *parts, PartChange part) {
  if (part.sizes[BEFORE] || part.sizes[AFTER] || part.spills[BEFORE] || part.spills[AFTER])
    PUSH(arena, *parts, part);
}

static void add_file(Arena *arena, LineChanges *changes, const MatchedFile *file) {
  changes->have_moved |= file->moved;
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (Id i = 0; file->files[side] && i < file->files[side]->lines.count; i++) {
      Id other = file->counterparts[side][i];
      if (side == BEFORE && other != NO_ID)
        continue;
      PartChange part = {.kind = FILL_KIND_COUNT, .quotable = file->quotable[side]};
      if (other != NO_ID && file->files[BEFORE])
        add_side(&part, BEFORE, file->files[BEFORE]->name, &file->files[BEFORE]->lines.items[other]);
      add_side(&part, side, file->files[side]->name, &file->files[side]->lines.items[i]);
      changes->are_shared |= other != NO_ID;
      keep_if_costly(arena, &changes->parts, part);
    }
}

LineChanges compare_lines(Arena *arena, const LineProfile profiles[SIDE_COUNT], bool one_run) {
  LineChanges changes = {0};
  MatchedFiles files = match_lines(arena, profiles, one_run);
  for (uint32_t i = 0; i < files.count; i++)
    add_file(arena, &changes, &files.items[i]);
  PartChange unlocated = {.kind = FILL_KIND_COUNT};
  for (Side side = 0; side < SIDE_COUNT; side++)
    add_side(&unlocated, side, (Text){0}, &profiles[side].unlocated);
  keep_if_costly(arena, &changes.parts, unlocated);
  changes.parts = rank_parts(arena, changes.parts);
  return changes;
}

static PartChanges compare_kinds(Arena *arena, const Fill fills[SIDE_COUNT]) {
  PartChange of_kind[FILL_KIND_COUNT] = {0};
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (uint32_t i = 0; i < fills[side].groups[BY_KIND].count; i++) {
      const FillGroup *group = &fills[side].groups[BY_KIND].items[i];
      of_kind[group->key].kind = group->key;
      of_kind[group->key].sizes[side] = group->size;
    }
  PartChanges parts = {0};
  for (FillKind kind = 0; kind < FILL_KIND_COUNT; kind++)
    keep_if_costly(arena, &parts, of_kind[kind]);
  return rank_parts(arena, parts);
}

FillChange compare_fills(Arena *arena, Charges *charges[SIDE_COUNT], Bank bank, bool one_run) {
  Fill fills[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++)
    fills[side] = find_fill(arena, charges[side], full_peak(charges[side]->full, bank).row, bank);
  FillChange change = {fills[BEFORE].banks | fills[AFTER].banks,
                       {fills[BEFORE].total, fills[AFTER].total},
                       fills[BEFORE].spilled || fills[AFTER].spilled,
                       compare_kinds(arena, fills)};
  if (has_source_lines(fills[BEFORE].groups[BY_LINE]) && has_source_lines(fills[AFTER].groups[BY_LINE])) {
    LineProfile profiles[] = {profile_lines(arena, charges[BEFORE], bank),
                              profile_lines(arena, charges[AFTER], bank)};
    change.lines = compare_lines(arena, profiles, one_run);
  }
  return change;
}
