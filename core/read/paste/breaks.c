#include "read/paste/breaks.h"

static void write_at(Breaks *breaks, const char *at, char c) {
  Text text = breaks->source->text;
  if (!breaks->copy)
    breaks->copy = text_to_string(breaks->arena, text);
  breaks->copy[at - text.start] = c;
}

void put_break(Breaks *breaks, const char *at) {
  write_at(breaks, at, '\n');
}

// What an escape stands for is shorter, so a blank makes up the length. Beside a quote it goes outside.
static void unescape(Breaks *breaks, Text line) {
  bool quoted = false;
  while (take_until(&line, '\\'), line.length >= 2) {
    const char *escape = take(&line, 2).start;
    bool closes = escape[1] == '"' && quoted;
    quoted = escape[1] != 'n' && quoted != (escape[1] == '"');
    write_at(breaks, escape, closes ? '"' : ' ');
    if (closes || escape[1] == 'n' || escape[1] == 't' || escape[1] == 'r')
      write_at(breaks, escape + 1, escape[1] == 'n' ? '\n' : ' ');
  }
}

bool break_at_escapes(Breaks *breaks, Text line) {
  if (!text_find(line, "\\n ") && !text_find(line, "\\n\\t") && !text_find(line, "\\nbb.") &&
      !text_find(line, "\\nv_") && !text_find(line, "\\ns_") && !text_find(line, "]\\n"))
    return false;
  unescape(breaks, line);
  return true;
}

static bool is_notebook(Text text) {
  enum { MOST_BYTES_BEFORE_CELL = 4096 };
  text.length = MIN(text.length, MOST_BYTES_BEFORE_CELL);
  return first_char(text) == '{' && text_find(text, "\"cell_type\":");
}

const Source *unquote_notebook(Arena *arena, const Source *source) {
  if (!is_notebook(source->text))
    return source;
  Breaks breaks = {arena, source};
  Lines lines = source_lines(source);
  for (Line line; next_line(&lines, &line);) {
    Text string = trim(line.text), ending = {text_end(string)};
    string.length -= last_char(string) == ',';
    if (string.length < 2 || *string.start != '"' || last_char(string) != '"' || text_find(string, "\": "))
      continue;
    string.length -= text_ends_with(string, "\\n\"") && !text_ends_with(string, "\\\\n\"") ? 3 : 1;
    for (ending = text_between(text_end(string), ending.start); ending.length;)
      write_at(&breaks, take(&ending, 1).start, ' ');
    write_at(&breaks, take(&string, 1).start, ' ');
    unescape(&breaks, string);
  }
  if (!breaks.copy)
    return source;
  Source *unquoted = NEW(arena, Source);
  *unquoted = *source;
  unquoted->unbroken = unquoted->text.start = breaks.copy;
  return unquoted;
}
