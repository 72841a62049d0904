#include "read/paste/clean.h"

#include "read/paste/marks.h"

// Wrapping at a lesser width shows on the first page of a text, where it is sought anyway.
enum { LONG_LINE = 80 };

CleanLines clean_lines(Arena *arena, Lines lines, const Margin *margin, LeftOut *left_out) {
  ARRAY(CleanLine) kept = {0};
  Lines all = lines;
  uint32_t last_length = 0;
  for (Line line; next_line(&lines, &line); last_length = line.text.length) {
    Content content = line_content(margin, line.text);
    if (last_length >= LONG_LINE && content.indent < 2 && !content.indexed && trim(line.text).length) {
      left_out->maybe_wrapped = all;
      left_out->margin = margin;
    }
    if (!content.text.length)
      continue;
    CleanLine clean = {content.text,   line.origin,     line.number,
                       content.indent, content.indexed, is_omission(content.text)};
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
  LeftOut part = {all->first_removed, .margin = all->margin};
  uint32_t first = COUNT_BELOW(all->asides, number, first_line);
  part.asides.count = COUNT_BELOW(all->asides, number, last_line + 1) - first;
  part.asides.items = part.asides.count ? all->asides.items + first : NULL;

  first = COUNT_BELOW(lines, number, first_line);
  uint32_t end = COUNT_BELOW(lines, number, last_line + 2);
  if (all->maybe_wrapped.source && first < end) {
    const CleanLine *line = &lines.items[first];
    part.maybe_wrapped =
        (Lines){lines.source, line->origin, text_end(lines.items[end - 1].text), line->origin, line->number};
  }
  return part;
}
