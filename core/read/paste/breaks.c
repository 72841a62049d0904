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

bool break_at_escapes(Breaks *breaks, Text line) {
  if (!text_find(line, "\\n ") && !text_find(line, "\\n\\t") && !text_find(line, "\\nbb.") &&
      !text_find(line, "\\nv_") && !text_find(line, "\\ns_") && !text_find(line, "]\\n"))
    return false;
  while (take_until(&line, '\\'), line.length >= 2) {
    const char *escape = take(&line, 2).start;
    write_at(breaks, escape, ' ');
    if (escape[1] == 'n' || escape[1] == 't' || escape[1] == 'r')
      write_at(breaks, escape + 1, escape[1] == 'n' ? '\n' : ' ');
  }
  return true;
}
