#include "read/paste/clean.h"

#include "read/paste/marks.h"
#include "support/buffer.h"

CleanLines clean_lines(Arena *arena, Lines lines, const Margin *margin, LeftOut *left_out) {
  ARRAY(CleanLine) kept = {0};
  left_out->margin = margin;
  for (Line line; next_line(&lines, &line);) {
    Content content = line_content(margin, line.text);
    if (!content.text.length)
      continue;
    CleanLine clean = {content.text,
                       line.origin,
                       line.number,
                       content.indent,
                       0,
                       content.indexed,
                       is_omission(content.text)};
    if (content.removed) {
      if (!left_out->first_removed.line)
        left_out->first_removed = position_in_line(lines.source, &line, line.text.start);
    } else if (content.aside) {
      PUSH(arena, left_out->asides, clean);
    } else {
      PUSH(arena, kept, clean);
    }
  }
  return (CleanLines){lines.source, kept.items, kept.count};
}

LeftOut left_out_between(CleanLines lines, const LeftOut *all, uint32_t first_line, uint32_t last_line) {
  LeftOut part = {all->first_removed, .margin = all->margin, .wrapped = all->wrapped};
  uint32_t first = COUNT_BELOW(all->asides, number, first_line);
  part.asides.count = COUNT_BELOW(all->asides, number, last_line + 1) - first;
  part.asides.items = part.asides.count ? all->asides.items + first : NULL;

  first = COUNT_BELOW(lines, number, first_line);
  uint32_t end = COUNT_BELOW(lines, number, last_line + 1);
  if (first < end) {
    const CleanLine *line = &lines.items[first];
    Text last = text_between(lines.items[end - 1].origin, text_end(lines.source->text));
    part.lines =
        (Lines){lines.source, line->origin, text_end(take_until(&last, '\n')), line->origin, line->number};
  }
  return part;
}

CleanLine rewritten_line(CleanLines lines, const CleanLine *line, Text text) {
  CleanLine copy = *line;
  copy.column = position_in_clean_line(lines, line, line->text.start).column;
  copy.text = text;
  return copy;
}

void join_broken_lines(Arena *arena, CleanLines *lines, GoesOn *goes_on) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < lines->count; i++) {
    CleanLine line = lines->items[i];
    Buffer joined = {.arena = arena};
    for (; i + 1 < lines->count && lines->items[i + 1].number == lines->items[i].number + 1 &&
           goes_on(lines->items[i].text, lines->items[i + 1].text);
         i++) {
      put_text(&joined, lines->items[i].text);
      put_char(&joined, ' ');
    }
    if (joined.length) {
      put_text(&joined, lines->items[i].text);
      line = rewritten_line(*lines, &line, buffer_text(&joined));
    }
    lines->items[count++] = line;
  }
  lines->count = count;
}
