#include "analysis/compare/line_changes.h"

#include "support/map.h"

static Text base_name(Text path) {
  uint32_t start = path.length;
  while (start && path.start[start - 1] != '/' && path.start[start - 1] != '\\')
    start--;
  return start ? (Text){path.start + start, path.length - start} : path;
}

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

static PartChanges compare_groups(Arena *arena, const Fill fills[SIDE_COUNT], Grouping grouping) {
  PartChanges parts = {0};
  NameMap by_name = name_map(arena);
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (uint32_t i = 0; i < fills[side].groups[grouping].count; i++) {
      const FillGroup *group = &fills[side].groups[grouping].items[i];
      Text file = base_name(group->source.file);
      Text name = text_of(format_string(
          arena, "%u:%.*s", grouping == BY_KIND ? group->key : group->source.line, TEXT_ARGS(file)));
      Id index = MIN(name_map_get(&by_name, name), parts.count);
      if (index == parts.count) {
        name_map_set(&by_name, name, index);
        PUSH(arena, parts, (PartChange){0});
      }
      PartChange *part = &parts.items[index];
      if (group->size >= MAX(part->sizes[BEFORE], part->sizes[AFTER]))
        part->kind = main_kind(group);
      part->source = group->source;
      part->sizes[side] += group->size;
    }
  return rank_parts(arena, parts);
}

FillChange compare_fills(Arena *arena, const Fill fills[SIDE_COUNT]) {
  FillChange change = {fills[BEFORE].banks | fills[AFTER].banks,
                       {fills[BEFORE].total, fills[AFTER].total},
                       fills[BEFORE].spilled || fills[AFTER].spilled,
                       compare_groups(arena, fills, BY_KIND)};
  if (has_source_lines(fills[BEFORE].groups[BY_LINE]) && has_source_lines(fills[AFTER].groups[BY_LINE]))
    change.lines = compare_groups(arena, fills, BY_LINE);
  for (uint32_t i = 0; i < change.lines.count; i++) {
    const PartChange *part = &change.lines.items[i];
    change.shares_lines |= part->source.line && part->sizes[BEFORE] && part->sizes[AFTER];
  }
  return change;
}
