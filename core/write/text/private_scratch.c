#include "write/text/private_scratch.h"

#include "write/text/cells.h"
#include "write/text/quote.h"
#include "write/words/figures.h"

enum { WIDEST_PLACE = 30 };

static void put_line(Buffer *out, const Flow *flow, const PrivateLine *line) {
  put(out, "    ");
  if (line->source.line)
    put_shown(out, place_label(out->arena, line->source, WIDEST_PLACE));
  else
    put_format(out, "line %u of the input", row_line(flow, line->row));
  put(out, "  ");
  if (line->loads)
    put_format(out, "%u load%s, ", line->loads, plural(line->loads));
  if (line->stores)
    put_format(out, "%u store%s, ", line->stores, plural(line->stores));
  put(out, line->loop_depth ? "in a loop" : "outside loops");
  put(out, line->has_run_time_index ? "; an index is known only at run time\n" : "; fixed offsets\n");
  put_quote(out, flow->function, line->source);
}

void put_private_scratch_section(Buffer *out, const Findings *findings, uint32_t most, bool color) {
  PrivateLines lines = findings->private_lines;
  if (!lines.count)
    return;
  put_heading(out, color, "Accesses to %s that are not counted as spills", memory_of(&findings->verdict));
  if (lines.count > most)
    put_format(out, ", on %u of their %u lines", most, lines.count);
  put_char(out, '\n');
  for (uint32_t i = 0; i < MIN(lines.count, most); i++)
    put_line(out, findings->model->flow, &lines.items[i]);
}
