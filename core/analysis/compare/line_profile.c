#include "analysis/compare/line_profile.h"

#include "analysis/fill/line_costs.h"
#include "support/buffer.h"
#include "support/map.h"
#include "support/scan.h"

#include <stdlib.h>

enum { SET_BITS = 32, FIGURE_COUNT = 5 };

typedef struct {
  Arena *arena;
  LineProfile profile;
  NameMap file_by_name;
  NumberMap line_by_place;
} Profiler;

static ProfiledLine *line_at(Profiler *profiler, SourceLocation source) {
  LineProfile *profile = &profiler->profile;
  if (!source.line)
    return &profile->unlocated;
  Id file = MIN(name_map_get(&profiler->file_by_name, source.file), profile->files.count);
  if (file == profile->files.count) {
    name_map_set(&profiler->file_by_name, source.file, file);
    PUSH(profiler->arena, profile->files, (ProfiledFile){.name = source.file});
  }
  ProfiledFile *found = &profile->files.items[file];
  uint64_t place = (uint64_t)file << 32 | source.line;
  Id index = MIN(number_map_get(&profiler->line_by_place, place), found->lines.count);
  if (index == found->lines.count) {
    number_map_set(&profiler->line_by_place, place, index);
    PUSH(profiler->arena, found->lines, (ProfiledLine){.line = source.line, .kind = FILL_KIND_COUNT});
  }
  return &found->lines.items[index];
}

// MIR spells in capitals what assembly spells without.
static uint32_t opcode_bit(Text opcode) {
  uint32_t hash = 0;
  for (uint32_t i = 0; i < opcode.length; i++)
    hash = hash * 33 + (uint8_t)(opcode.start[i] | ' ');
  return 1U << (hash * 0x9e3779b1U >> 27);
}

static void add_code(ProfiledLine *line, SourceLocation charged, const Instruction *instruction) {
  line->opcodes |= opcode_bit(instruction->opcode);
  for (const SourceLocation *link = &instruction->source; link; link = link->inlined_at)
    if (link->column && link->line == charged.line && text_equal(link->file, charged.file))
      line->columns |= 1U << link->column % SET_BITS;
}

static int by_line(const void *left, const void *right) {
  const ProfiledLine *a = left, *b = right;
  return (a->line > b->line) - (a->line < b->line);
}

LineProfile profile_lines(Arena *arena, Charges *charges, Bank bank) {
  const Function *function = charges->flow->function;
  Profiler profiler = {arena,
                       {.unlocated = {.kind = FILL_KIND_COUNT}, .sources = function->sources},
                       name_map(arena),
                       {.arena = arena}};
  for (Id id = 0; id < function->instructions.count; id++) {
    Id line = charges->lines.of_instruction[id];
    if (line == NO_ID || function->instructions.items[id].debug)
      continue;
    SourceLocation charged = charges->lines.list.items[line];
    add_code(line_at(&profiler, charged), charged, &function->instructions.items[id]);
  }
  LineCosts costs = find_line_costs(arena, charges, bank);
  for (uint32_t i = 0; i < costs.lines.count; i++) {
    const LineCost *cost = &costs.lines.items[i];
    ProfiledLine *line = line_at(&profiler, cost->source);
    line->size = cost->size;
    line->spills = cost->spills.stored + cost->spills.reloaded;
    line->kind = cost->kind;
  }
  for (uint32_t i = 0; i < profiler.profile.files.count; i++) {
    ProfiledFile *file = &profiler.profile.files.items[i];
    qsort(file->lines.items, file->lines.count, sizeof(ProfiledLine), by_line);
  }
  return profiler.profile;
}

static void pack_line(Buffer *out, const ProfiledLine *line) {
  put_format(out, "%u %u %u %u %u\n", line->line, line->size, line->spills, line->columns, line->opcodes);
}

const char *pack_profile(Arena *arena, const LineProfile *profile) {
  Buffer out = {.arena = arena};
  pack_line(&out, &profile->unlocated);
  for (uint32_t i = 0; i < profile->files.count; i++) {
    const ProfiledFile *file = &profile->files.items[i];
    Text name = file->name;
    put_char(&out, '@');
    put_text(&out, take_until(&name, '\n'));
    put_char(&out, '\n');
    for (uint32_t j = 0; j < file->lines.count; j++)
      pack_line(&out, &file->lines.items[j]);
  }
  return buffer_string(&out);
}

static bool unpack_line(Text *rest, ProfiledLine *line) {
  uint32_t figures[FIGURE_COUNT];
  for (uint32_t i = 0; i < FIGURE_COUNT; i++)
    if (!take_number(rest, &figures[i]) || !eat_char(rest, i + 1 < FIGURE_COUNT ? ' ' : '\n'))
      return false;
  *line = (ProfiledLine){figures[0], figures[1], figures[2], figures[3], figures[4], FILL_KIND_COUNT};
  return true;
}

bool unpack_profile(Arena *arena, Text packed, LineProfile *profile) {
  *profile = (LineProfile){0};
  if (!unpack_line(&packed, &profile->unlocated) || profile->unlocated.line)
    return false;
  while (eat_char(&packed, '@')) {
    ProfiledFile file = {.name = take_until(&packed, '\n')};
    eat_char(&packed, '\n');
    for (ProfiledLine line = {0}; is_digit(first_char(packed));) {
      uint32_t previous = line.line;
      if (!unpack_line(&packed, &line) || line.line <= previous)
        return false;
      PUSH(arena, file.lines, line);
    }
    PUSH(arena, profile->files, file);
  }
  return packed.length == 0;
}
