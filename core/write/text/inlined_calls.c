#include "write/text/inlined_calls.h"

#include "analysis/fill/inlined_calls.h"
#include "read/sources/sources.h"
#include "support/scan.h"
#include "write/text/cells.h"
#include "write/text/quote.h"
#include "write/words/fill.h"

enum { WIDEST_PLACE = 44, WIDEST_HINTED_PLACE = 30, DEEPEST_INDENT = 24, LEAST_QUOTED = 20 };

static Text base_name(Text path) {
  while (eat_through(&path, "/"))
    continue;
  return path;
}

void put_inlined_hint(Buffer *out, const Fill *fill, SourceLocation place) {
  for (uint32_t i = 0; i < fill->groups[BY_LINE].count; i++) {
    const FillGroup *group = &fill->groups[BY_LINE].items[i];
    if (group->source.line != place.line || !text_equal(group->source.file, place.file))
      continue;
    InlinedCalls calls = find_inlined_calls(out->arena, fill->charges, group->fillers);
    uint32_t inlined = 0;
    for (uint32_t k = 0; k < calls.count; k++)
      inlined += calls.items[k].depth ? 0 : calls.items[k].size;
    if (4 * inlined < fill->total)
      return;
    const InlinedCall *main = main_call(calls, group->size);
    put_format(out, "          inlined, %u at ", main->size);
    put_shown(out, place_label(out->arena, main->source, WIDEST_HINTED_PLACE));
    put(out, "; for the calls, --open ");
    put_shown(out, base_name(place.file));
    put_format(out, ":%u\n", place.line);
  }
}

static void put_call(Buffer *out, const Function *function, InlinedCall call, uint32_t indent) {
  put_format(out, "    %4u  ", call.size);
  indent = MIN(indent, DEEPEST_INDENT);
  put_spaces(out, 0, indent);
  Text place = place_label(out->arena, call.source, WIDEST_PLACE);
  if (call.spilled)
    place = text_of(format_string(out->arena, "%.*s (%u spilled)", TEXT_ARGS(place), call.spilled));
  put_shown(out, place);
  Text code = source_line_text(function->sources, call.source);
  uint32_t used = (uint32_t)strlen("    1234   | ") + indent + text_columns(place);
  if (code.length && used + LEAST_QUOTED <= LINE_WIDTH) {
    put(out, " | ");
    put_clipped(out, code, LINE_WIDTH - used);
  }
  put_char(out, '\n');
}

// The end of a path is enough.
static bool is_named(Arena *arena, SourceLocation place, Text wanted) {
  Text label = text_of(source_line_label(arena, place));
  while (!text_equal(label, wanted))
    if (!eat_through(&label, "/"))
      return false;
  return true;
}

uint32_t put_opened_lines(Buffer *out, const Fill *fill, Text wanted, bool color) {
  const Function *function = fill->charges->flow->function;
  uint32_t opened = 0;
  for (uint32_t i = 0; i < fill->groups[BY_LINE].count; i++) {
    const FillGroup *group = &fill->groups[BY_LINE].items[i];
    if (!is_named(out->arena, group->source, wanted))
      continue;
    opened++;
    put_heading(out, color, "Where its %u of the peak of %u are defined", group->size, fill->total);
    put(out, ", call by call\n");
    put_call(out, function, (InlinedCall){group->source, 0, group->size, group->spilled}, 0);
    InlinedCalls calls = find_inlined_calls(out->arena, fill->charges, group->fillers);
    for (uint32_t k = 0; k < calls.count; k++)
      put_call(out, function, calls.items[k], calls.items[k].depth + 1);
    if (!calls.count)
      put(out, "    The input shows no inlined call below this line.\n");
  }
  return opened;
}
