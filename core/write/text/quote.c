#include "write/text/quote.h"

#include "read/sources/sources.h"
#include "support/scan.h"
#include "write/text/cells.h"

enum { NUMBER_WIDTH = 12, MARGIN_WIDTH = NUMBER_WIDTH + sizeof(" | ") - 1 };

void put_quote(Buffer *out, const Function *function, SourceLocation location) {
  Text code = source_line_text(function->sources, location);
  if (!code.length)
    return;
  put_format(out, "%*u | ", NUMBER_WIDTH, location.line);
  put_clipped(out, code, LINE_WIDTH - MARGIN_WIDTH);
  put_char(out, '\n');
}

static bool continues_character(char byte) {
  return ((uint8_t)byte & 0xc0) == 0x80;
}

Text place_label(Arena *arena, SourceLocation location, uint32_t width) {
  Text label = text_of(format_string(arena, "%.*s:%u", TEXT_ARGS(location.file), location.line));
  if (text_columns(label) <= width)
    return label;
  const char *const ellipsis = "...";
  // No character that fits takes more than four bytes for a column.
  take(&label, label.length - MIN(label.length, 4 * width));
  while (label.length &&
         (continues_character(first_char(label)) || text_columns(label) + strlen(ellipsis) > width))
    take(&label, 1);
  if (text_has(label, '/'))
    take_until(&label, '/');
  return text_of(format_string(arena, "%s%.*s", ellipsis, TEXT_ARGS(label)));
}
