#include "write/text/cells.h"

void put_style(Buffer *out, bool color, Style style) {
  static const char *const codes[] = {[STYLE_PLAIN] = "\033[0m",
                                      [STYLE_BOLD] = "\033[1m",
                                      [STYLE_DIM] = "\033[2m",
                                      [STYLE_ACCENT] = "\033[1;33m"};
  if (color)
    put(out, codes[style]);
}

static bool continues_character(char byte) {
  return ((unsigned char)byte & 0xc0) == 0x80;
}

uint32_t text_columns(Text text) {
  uint32_t columns = 0;
  for (uint32_t i = 0; i < text.length; i++)
    columns += !continues_character(text.start[i]);
  return columns;
}

uint32_t put_shown(Buffer *out, Text text) {
  const unsigned char *bytes = (const unsigned char *)text.start;
  for (uint32_t i = 0; i < text.length; i++) {
    bool high_control = bytes[i] == 0xc2 && i + 1 < text.length && bytes[i + 1] < 0xa0;
    if (bytes[i] == '\t')
      put_char(out, ' ');
    else if (bytes[i] < ' ' || bytes[i] == 0x7f || high_control)
      put(out, "\xef\xbf\xbd");
    else
      put_char(out, text.start[i]);
    i += high_control;
  }
  return text_columns(text);
}

uint32_t put_clipped(Buffer *out, Text text, uint32_t width) {
  if (text_columns(text) <= width)
    return put_shown(out, text);
  uint32_t length = 0;
  for (uint32_t columns = 0; columns + 1 < width || continues_character(text.start[length]); length++)
    columns += !continues_character(text.start[length]);
  put_shown(out, (Text){text.start, length});
  put(out, "\xe2\x80\xa6");
  return width;
}

void put_spaces(Buffer *out, uint32_t used, uint32_t width) {
  for (; used < width; used++)
    put_char(out, ' ');
}

void put_counted(Buffer *out, uint32_t count, const char *noun) {
  put_format(out, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

void put_distance(Buffer *out, const NextUse *next_use) {
  if (next_use->reason) {
    put(out, "none");
    return;
  }
  put_integer(out, next_use->distance);
  if (next_use->exits) {
    put(out, " (after ");
    put_counted(out, next_use->exits, "loop exit");
    put_char(out, ')');
  } else if (next_use->kind == DISTANCE_OVERFLOWED) {
    put(out, " (overflowed)");
  }
}

void put_register(Buffer *out, const Function *function, Id reg, Lanes lanes) {
  const Register *info = &function->registers.items[reg];
  put_shown(out, info->name);
  if (lanes && lanes != info->lanes) {
    put_char(out, '.');
    put_lanes(out, lanes, info->lanes);
  }
}

void put_source_location(Buffer *out, SourceLocation source) {
  if (source.line == 0)
    return;
  put_shown(out, source.file);
  put_format(out, ":%u", source.line);
  if (source.column)
    put_format(out, ":%u", source.column);
}

void put_function_heading(Buffer *out, const Model *model, bool color) {
  const Flow *flow = model->flow;
  put_style(out, color, STYLE_BOLD);
  put_shown(out, flow->function->name);
  put_style(out, color, STYLE_PLAIN);
  if (flow->function->pass.length) {
    put(out, "  ");
    put_shown(out, flow->function->pass);
  }
  put(out, "\n  ");
  put_counted(out, flow->rows.list.count, "instruction");
  put(out, ", ");
  put_counted(out, flow->function->blocks.count, "block");
  put(out, ", ");
  put_counted(out, flow->loops.list.count, "loop");
  put_format(out, "; distances by the %s model\n", model_name(model->kind));
}
