#include "read/paste/clean.h"

#include "read/paste/marks.h"

CleanLines clean_lines(Arena *arena, Lines lines, const Margin *margin, LeftOut *left_out) {
  ARRAY(CleanLine) kept = {0};
  for (Line line; next_line(&lines, &line);) {
    Content content = line_content(margin, line.text);
    if (!content.text.length)
      continue;
    CleanLine clean = {content.text,   line.origin,     line.number,
                       content.indent, content.indexed, is_omission(content.text)};
    if (content.removed) {
      if (!left_out->first_removed.line)
        left_out->first_removed = place_in_line(lines.source, &line, line.text.start);
    } else if (content.aside) {
      PUSH(arena, left_out->asides, clean);
    } else {
      PUSH(arena, kept, clean);
    }
  }
  return (CleanLines){lines.source, kept.items, kept.count};
}
