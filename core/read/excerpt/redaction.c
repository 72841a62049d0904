#include "read/excerpt/redaction.h"

#include "support/buffer.h"
#include "support/map.h"
#include "support/scan.h"

typedef struct {
  Buffer out;
  NameMap rank_by_path;  // How many other files of the same name came before it.
  NameMap count_by_name; // How many files have had that name.
} Redactor;

static bool is_separator(char c) {
  return c == '/' || c == '\\';
}

static bool is_path_char(char c) {
  return (unsigned char)c > ' ' && !text_has(text_of("\"'`:;,()[]<>|"), c);
}

static bool is_quoted_path_char(char c) {
  return c == ' ' || is_path_char(c);
}

// The length of the "/" or "C:\" that starts an absolute path here, or 0.
static uint32_t root_length(Text before, Text rest) {
  char last = last_char(before);
  bool follows_colour = last == 'm' && is_digit(char_at(before, before.length - 2));
  bool starts_word = !last || is_blank(last) || text_has(text_of("\"'`=([,;\n"), last) || follows_colour;
  if (is_letter(*rest.start))
    return starts_word && char_at(rest, 1) == ':' && is_separator(char_at(rest, 2)) ? 3 : 0;
  if (text_starts_with(rest, "/home/") || text_starts_with(rest, "/Users/"))
    return 1;
  bool has_name = is_word_char(char_at(rest, 1)) || char_at(rest, 1) == '.';
  return starts_word && has_name && !text_starts_with(rest, "/dev/");
}

static Text last_part(Text path) {
  uint32_t start = path.length;
  while (start && !is_separator(path.start[start - 1]))
    start--;
  take(&path, start);
  return path;
}

// A folder's name may have a dot as well, and a home folder's is its owner's.
static bool names_folder(Text before, Text path, Text after) {
  Text name = last_part(path), parent = text_between(path.start, name.start);
  while (is_separator(last_char(parent)))
    parent.length--;
  return !text_has(name, '.') || is_listed(last_part(parent), "home Users") ||
         text_ends_with(before, "directory: \"") || text_starts_with(after, "\" \"");
}

// Files of one name stay apart: the second is "2/name".
static void put_file(Redactor *redactor, Text path) {
  Text name = last_part(path);
  Id rank = name_map_get(&redactor->rank_by_path, path);
  if (rank == NO_ID) {
    Id count = name_map_get(&redactor->count_by_name, name);
    rank = count == NO_ID ? 0 : count;
    name_map_set(&redactor->count_by_name, name, rank + 1);
    name_map_set(&redactor->rank_by_path, path, rank);
  }
  if (rank)
    put_format(&redactor->out, "%u/", rank + 1);
  put_text(&redactor->out, name);
}

// A folder's name may have spaces. Takes the words that lead on to a further part of the path.
static bool take_after_space(Text path, Text *rest) {
  enum { MOST_WORDS = 4 };
  Text ahead = *rest;
  for (int words = 0; words < MOST_WORDS && names_folder((Text){0}, path, ahead) && eat_char(&ahead, ' ');
       words++) {
    Text word = take_while(&ahead, is_path_char);
    if (!word.length || *word.start == '-' || is_separator(*word.start))
      return false;
    if (last_part(word).length < word.length) {
      *rest = ahead;
      return true;
    }
  }
  return false;
}

static void take_path(Redactor *redactor, Text before, Text *rest, uint32_t root) {
  const char *start = take(rest, root).start;
  take_while(rest, last_char(before) == '"' ? is_quoted_path_char : is_path_char);
  while (take_after_space(text_between(start, rest->start), rest))
    continue;
  Text path = text_between(start, rest->start);
  if (last_part(path).length + 1 == path.length && !text_is(path, "/root")) {
    put_text(&redactor->out, path);
    return;
  }
  if (last_char(before) == '.')
    put_char(&redactor->out, '/');
  if (names_folder(before, path, *rest))
    put_char(&redactor->out, '.');
  else
    put_file(redactor, path);
}

// Eats a field of debug information with its string: -gembed-source and -grecord-command-line write these.
static bool eat_recorded_string(Text before, Text *rest) {
  bool ends_file_directive = is_word_char(last_char(before)) || last_char(before) == '"';
  if (!eat(rest, ", source: \"") && !eat(rest, ", flags: \"") &&
      !(ends_file_directive && eat(rest, " source \"")))
    return false;
  while (rest->length && *rest->start != '\n' && *rest->start != '\r' && !eat_char(rest, '"'))
    if (!eat(rest, "\\\\") && !eat(rest, "\\\""))
      take(rest, 1);
  return true;
}

Text redact(Arena *arena, Text text) {
  Redactor redactor = {{.arena = arena}, name_map(arena), name_map(arena)};
  for (Text rest = text; rest.length;) {
    Text before = text_between(text.start, rest.start);
    if ((*rest.start == ',' || *rest.start == ' ') && eat_recorded_string(before, &rest))
      continue;
    bool may_be_root = *rest.start == '/' || (is_letter(*rest.start) && char_at(rest, 1) == ':');
    uint32_t root = may_be_root ? root_length(before, rest) : 0;
    if (root)
      take_path(&redactor, before, &rest, root);
    else
      put_char(&redactor.out, *take(&rest, 1).start);
  }
  buffer_string(&redactor.out);
  return buffer_text(&redactor.out);
}
