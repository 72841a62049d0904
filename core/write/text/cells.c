#include "write/text/cells.h"

#include "support/escape.h"
#include "support/scan.h"
#include "support/symbols.h"

void put_style(Buffer *out, bool color, Style style) {
  static const char *const codes[] = {[STYLE_PLAIN] = "\033[0m",
                                      [STYLE_BOLD] = "\033[1m",
                                      [STYLE_DIM] = "\033[2m",
                                      [STYLE_ACCENT] = "\033[1;33m"};
  if (color)
    put(out, codes[style]);
}

uint32_t text_columns(Text text) {
  return escaped_columns(text, SYNTAX_TERMINAL);
}

void put_shown(Buffer *out, Text text) {
  put_escaped(out, text, SYNTAX_TERMINAL);
}

uint32_t put_clipped(Buffer *out, Text text, uint32_t width) {
  return put_escaped_within(out, text, SYNTAX_TERMINAL, width);
}

void put_spaces(Buffer *out, uint32_t used, uint32_t width) {
  for (; used < width; used++)
    put_char(out, ' ');
}

void put_wrapped(Buffer *out, Text text, uint32_t indent) {
  for (uint32_t column = indent; text.length; skip_blanks(&text)) {
    Text word = take_until(&text, ' ');
    if (column > indent && column + 1 + text_columns(word) > LINE_WIDTH) {
      put_char(out, '\n');
      put_spaces(out, 0, column = indent);
    }
    put(out, column > indent ? " " : "");
    put_shown(out, word);
    column += text_columns(word) + (column > indent);
  }
  put_char(out, '\n');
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
    put_lanes(out, info->lane_kind, lanes, info->lanes);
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

void put_peaks(Buffer *out, const Flow *flow) {
  bool any = false;
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    Peak peak = flow->pressure.peaks[bank];
    if (is_shown_bank(&flow->pressure, bank))
      put_format(out, "%s %s %u at line %u", any ? "," : "peak:", bank_name(flow_machine(flow), bank),
                 peak.need, flow_row_instruction(flow, peak.row)->position.line);
    any |= peak.need > 0;
  }
  if (!any)
    put(out, "no registers");
}

void put_heading(Buffer *out, bool color, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *heading = format_string_from(out->arena, format, arguments);
  va_end(arguments);
  put(out, "\n  ");
  put_style(out, color, STYLE_ACCENT);
  put(out, heading);
  put_style(out, color, STYLE_PLAIN);
}

void put_function_name(Buffer *out, Text name, bool color) {
  Text demangled = demangled_name(out->arena, name);
  put_style(out, color, STYLE_BOLD);
  put_shown(out, demangled.length ? demangled : name);
  put_style(out, color, STYLE_PLAIN);
  if (demangled.length) {
    put(out, "\n  ");
    put_shown(out, name);
  }
}

void put_function_size(Buffer *out, const Model *model) {
  const Flow *flow = model->flow;
  put(out, "  ");
  if (flow->function->language == LANGUAGE_COUNTS) {
    put(out, "the compiler's figures, with no code\n");
    return;
  }
  put_counted(out, flow->rows.list.count, "instruction");
  put(out, ", ");
  put_counted(out, flow->function->blocks.count, "block");
  put(out, ", ");
  put_counted(out, flow->loops.list.count, "loop");
  put_format(out, "; distances by the %s model\n", model_name(model->kind));
}

void put_function_heading(Buffer *out, const Model *model, bool color) {
  const Function *function = model->flow->function;
  put_function_name(out, function->name, color);
  if (function->pass.length) {
    put(out, "  ");
    put_shown(out, function->pass);
  }
  put_char(out, '\n');
  put_function_size(out, model);
}
