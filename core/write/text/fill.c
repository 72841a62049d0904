#include "write/text/fill.h"

#include "write/text/cells.h"
#include "write/text/quote.h"
#include "write/words/fill.h"

enum { MOST_LINES_LISTED = 8, MOST_NAMES = 4, WIDEST_LABEL = 40 };

// The values that wait in a slot have no name that the user would know.
static void put_names(Buffer *out, const Flow *flow, const FillGroup *group) {
  uint32_t listed = 0;
  for (uint32_t i = 0; i < group->fillers.count && listed < MOST_NAMES; i++)
    if (!group->fillers.items[i].spilled) {
      put(out, listed++ ? ", " : ": ");
      put_shown(out, flow->function->registers.items[group->fillers.items[i].value.reg].name);
    }
  if (listed && group->fillers.count > listed)
    put_format(out, " and %u more", group->fillers.count - listed);
}

static void put_kinds(Buffer *out, const Fill *fill, const char *title, bool color) {
  const Flow *flow = fill->charges->flow;
  put_heading(out, color, "What fills the %s peak of %u", title, fill->total);
  put_format(out, ", at line %u", row_line(flow, fill->row));
  if (fill->spilled)
    put_format(out, ", with %u that %s in spill slots", fill->spilled, fill->spilled == 1 ? "waits" : "wait");
  for (uint32_t i = 0; i < fill->groups[BY_KIND].count; i++) {
    const FillGroup *group = &fill->groups[BY_KIND].items[i];
    put_format(out, "\n    %4u  %s", group->size, fill_kind_label(group->key));
    if (!has_source_lines(fill->groups[BY_LINE]))
      put_names(out, flow, group);
  }
  put_char(out, '\n');
}

static void put_lines(Buffer *out, const Fill *fill, const char *title, bool color) {
  FillGroups lines = fill->groups[BY_LINE];
  uint32_t count = MIN(lines.count - (LAST(lines).key == NO_ID), MOST_LINES_LISTED), width = 0,
           rest = fill->total;
  Text labels[MOST_LINES_LISTED];
  for (uint32_t i = 0; i < count; i++) {
    labels[i] = place_label(out->arena, lines.items[i].source, WIDEST_LABEL);
    width = MAX(width, MIN(text_columns(labels[i]), WIDEST_LABEL));
  }
  put_heading(out, color, "The %s peak by source line", title);
  put_char(out, '\n');
  for (uint32_t i = 0; i < count; i++) {
    const FillGroup *group = &lines.items[i];
    put_format(out, "    %4u  ", group->size);
    put_shown(out, labels[i]);
    put_spaces(out, MIN(text_columns(labels[i]), width), width + 2);
    FillKind kind = main_kind(group);
    for (uint32_t j = 0; j < group->fillers.count; j++)
      if (group->fillers.items[j].kind != kind) {
        put(out, "chiefly ");
        break;
      }
    put_format(out, "%s\n", fill_kind_label(kind));
    put_quote(out, fill->charges->flow->function, group->source);
    rest -= group->size;
  }
  if (rest)
    put_format(out, "    %4u  elsewhere, or without a location\n", rest);
  if (fill->borrowing)
    put_format(out, "    %u value%s without a location went to the line of %s first use.\n", fill->borrowing,
               plural(fill->borrowing), fill->borrowing == 1 ? "its" : "their");
}

void put_fill_sections(Buffer *out, const Fill *fill, bool color) {
  if (!fill->total)
    return;
  const char *title = banks_title(out->arena, flow_machine(fill->charges->flow), fill->banks);
  put_kinds(out, fill, title, color);
  if (has_source_lines(fill->groups[BY_LINE]))
    put_lines(out, fill, title, color);
}
