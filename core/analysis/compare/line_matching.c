// Lines keep their order through an edit, and most keep their code and their distance from their neighbours.
// So the match is the rising sequence of pairs that is most alike, less a price for each change of the shift.
// A diff of the texts would not do: the earlier text is usually gone.
#include "analysis/compare/line_matching.h"

#include "read/sources/sources.h"
#include "support/map.h"
#include "support/scan.h"

enum {
  ALIKE = 100,
  SHIFT_PRICE = 60,
  // A line that stays in step with its neighbours is the same line, however it was rewritten.
  IN_STEP = 5,
  // In a file of another name, only a likeness shows that.
  RENAMED = -ALIKE / 2,
  // How far from its share of the file a line is looked for, which keeps the cost linear.
  REACH = 256,
};

typedef struct {
  Arena *arena;
  MatchedFile file;
  Text *texts[SIDE_COUNT]; // For each line; NULL unless `quotable`.
  bool texts_tell;         // Both are at hand, and are two texts.
  int bias;
} Matcher;

// From 0 to ALIKE. It is squared, since sets of hashes share some bits by chance.
static int overlap(uint32_t a, uint32_t b) {
  int shared = 2 * __builtin_popcount(a & b), all = __builtin_popcount(a) + __builtin_popcount(b);
  return all ? ALIKE * shared * shared / (all * all) : 0;
}

// Columns outlast another tile size, and opcodes another indentation.
static int likeness(const Matcher *matcher, Id before, Id after) {
  const ProfiledLine *a = &matcher->file.files[BEFORE]->lines.items[before];
  const ProfiledLine *b = &matcher->file.files[AFTER]->lines.items[after];
  int opcodes = overlap(a->opcodes, b->opcodes), columns = overlap(a->columns, b->columns);
  int code = a->columns && b->columns ? (3 * MAX(opcodes, columns) + MIN(opcodes, columns)) / 4 : opcodes;
  if (!matcher->texts_tell)
    return code;
  return text_equal(matcher->texts[BEFORE][before], matcher->texts[AFTER][after]) ? 2 * ALIKE : code / 2;
}

// The last pair of a sequence.
typedef struct {
  Id lines[SIDE_COUNT];
  Id previous;
  int64_t score;
} Link;

typedef ARRAY(Link) Links;

static Id better(const Links *links, Id a, Id b) {
  return links->items[b].score > links->items[a].score ? b : a;
}

static void align(Matcher *matcher) {
  const ProfiledFile *before = matcher->file.files[BEFORE], *after = matcher->file.files[AFTER];
  uint32_t count = after->lines.count;
  Arena *scratch = arena_new(matcher->arena);
  Links links = {0};
  PUSH(scratch, links, (Link){.previous = NO_ID}); // The empty sequence, which has the shift 0.
  NumberMap best_by_shift = {.arena = scratch};
  number_map_set(&best_by_shift, 0, 0);
  Id *best_ending_at = NEW_ARRAY(scratch, Id, count); // For each line after.
  Id best = 0, best_behind = 0, behind = 0;           // The second is of those that end before `behind`.
  for (Id i = 0; i < before->lines.count; i++) {
    Id middle = (Id)((uint64_t)i * count / before->lines.count);
    for (; behind + REACH < middle; behind++)
      best_behind = better(&links, best_behind, best_ending_at[behind]);
    Id best_earlier = best_behind;
    for (Id j = behind; j < MIN(count, middle + REACH); j++) {
      uint64_t shift = (uint64_t)after->lines.items[j].line - before->lines.items[i].line;
      Link link = {{i, j}, best_earlier, links.items[best_earlier].score - SHIFT_PRICE};
      Id in_step = number_map_get(&best_by_shift, shift);
      if (in_step != NO_ID && links.items[in_step].score >= link.score)
        link = (Link){{i, j}, in_step, links.items[in_step].score};
      best_earlier = better(&links, best_earlier, best_ending_at[j]);
      int gain = likeness(matcher, i, j) + matcher->bias;
      link.score += gain;
      // No best sequence goes through a pair that is worse than leaving it out.
      if (gain <= 0 || link.score + SHIFT_PRICE <= links.items[best_earlier].score)
        continue;
      Id id = links.count;
      PUSH(scratch, links, link);
      number_map_set(&best_by_shift, shift, id);
      best_ending_at[j] = better(&links, best_ending_at[j], id);
      best = better(&links, best, id);
    }
  }
  for (const Link *link = &links.items[best]; link->previous != NO_ID; link = &links.items[link->previous]) {
    for (Side side = 0; side < SIDE_COUNT; side++)
      matcher->file.counterparts[side][link->lines[side]] = link->lines[!side];
    matcher->file.moved |=
        before->lines.items[link->lines[BEFORE]].line != after->lines.items[link->lines[AFTER]].line;
  }
  arena_free(scratch);
}

static void match_by_number(MatchedFile *file) {
  const ProfiledFile *before = file->files[BEFORE], *after = file->files[AFTER];
  for (Id i = 0, j = 0; i < before->lines.count && j < after->lines.count;) {
    uint32_t a = before->lines.items[i].line, b = after->lines.items[j].line;
    if (a == b) {
      file->counterparts[BEFORE][i] = j;
      file->counterparts[AFTER][j] = i;
    }
    i += a <= b;
    j += b <= a;
  }
}

static bool can_hold_code(Text file, Text text) {
  return text.length && !text_starts_with(text, text_ends_with(file, ".py") ? "#" : "//");
}

// NULL when the source is not at hand, or has a comment or nothing where the build has code.
static Text *texts_of(Arena *arena, Sources *sources, const ProfiledFile *file) {
  if (!sources)
    return NULL;
  Text *texts = NEW_ARRAY(arena, Text, file->lines.count);
  for (Id i = 0; i < file->lines.count; i++) {
    texts[i] = source_line_text(sources, (SourceLocation){file->name, file->lines.items[i].line});
    if (!can_hold_code(file->name, texts[i]))
      return NULL;
  }
  return texts;
}

static bool have_one_text(const LineProfile profiles[SIDE_COUNT], const MatchedFile *file) {
  Text names[] = {file->files[BEFORE]->name, file->files[AFTER]->name};
  uint32_t count = source_line_count(profiles[BEFORE].sources, names[BEFORE]);
  for (uint32_t line = 1; line <= count; line++)
    if (!text_equal(source_line_text(profiles[BEFORE].sources, (SourceLocation){names[BEFORE], line}),
                    source_line_text(profiles[AFTER].sources, (SourceLocation){names[AFTER], line})))
      return false;
  return true;
}

static bool have_one_checksum(const LineProfile profiles[SIDE_COUNT], const MatchedFile *file) {
  if (!profiles[BEFORE].sources || !profiles[AFTER].sources)
    return false;
  Text md5 = source_file_record(profiles[BEFORE].sources, file->files[BEFORE]->name).md5;
  return md5.length &&
         text_equal(md5, source_file_record(profiles[AFTER].sources, file->files[AFTER]->name).md5);
}

static Text base_name(Text path) {
  uint32_t start = path.length;
  while (start && path.start[start - 1] != '/' && path.start[start - 1] != '\\')
    start--;
  return start ? (Text){path.start + start, path.length - start} : path;
}

static MatchedFile match_file(Arena *arena, const LineProfile profiles[SIDE_COUNT], MatchedFile paired,
                              bool one_run) {
  Matcher matcher = {arena, paired};
  MatchedFile *file = &matcher.file;
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (file->files[side]) {
      file->counterparts[side] = new_ids(arena, file->files[side]->lines.count);
      matcher.texts[side] = texts_of(arena, profiles[side].sources, file->files[side]);
      file->quotable[side] = matcher.texts[side] != NULL;
    }
  if (!file->files[BEFORE] || !file->files[AFTER])
    return *file;
  if (one_run || have_one_checksum(profiles, file)) {
    match_by_number(file);
    return *file;
  }
  bool has_texts = file->quotable[BEFORE] && file->quotable[AFTER];
  matcher.texts_tell = has_texts && !have_one_text(profiles, file);
  matcher.bias = text_equal(base_name(file->files[BEFORE]->name), base_name(file->files[AFTER]->name))
                     ? IN_STEP
                     : RENAMED;
  align(&matcher);
  // One text was offered for two that differ, and which of them it is cannot be told.
  if (file->moved && has_texts && !matcher.texts_tell)
    file->quotable[BEFORE] = file->quotable[AFTER] = false;
  return *file;
}

static Text whole_name(Text path) {
  return path;
}

// Gives the files after that are still alone a partner of the same `key`.
static void pair_files(Arena *arena, const LineProfile profiles[SIDE_COUNT], Id *partners[SIDE_COUNT],
                       Text (*key)(Text)) {
  NameMap waiting = name_map(arena);
  for (Id i = 0; i < profiles[BEFORE].files.count; i++)
    if (partners[BEFORE][i] == NO_ID)
      name_map_set(&waiting, key(profiles[BEFORE].files.items[i].name), i);
  for (Id j = 0; j < profiles[AFTER].files.count; j++) {
    Id i = name_map_get(&waiting, key(profiles[AFTER].files.items[j].name));
    if (partners[AFTER][j] == NO_ID && i != NO_ID && partners[BEFORE][i] == NO_ID) {
      partners[BEFORE][i] = j;
      partners[AFTER][j] = i;
    }
  }
}

static Text ending(Text path) {
  Text name = base_name(path);
  take_until(&name, '.');
  return name;
}

MatchedFiles match_lines(Arena *arena, const LineProfile profiles[SIDE_COUNT], bool one_run) {
  Id *partners[] = {new_ids(arena, profiles[BEFORE].files.count),
                    new_ids(arena, profiles[AFTER].files.count)};
  // Two builds may lie in two folders, and a file may have been renamed.
  pair_files(arena, profiles, partners, whole_name);
  pair_files(arena, profiles, partners, base_name);
  pair_files(arena, profiles, partners, ending);
  MatchedFiles matched = {0};
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (Id i = 0; i < profiles[side].files.count; i++) {
      Id partner = partners[side][i];
      if (side == AFTER && partner != NO_ID)
        continue;
      MatchedFile paired = {0};
      paired.files[side] = &profiles[side].files.items[i];
      paired.files[!side] = partner == NO_ID ? NULL : &profiles[!side].files.items[partner];
      PUSH(arena, matched, match_file(arena, profiles, paired, one_run));
    }
  return matched;
}
