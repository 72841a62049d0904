#include "write/text/values.h"

#include "write/text/cells.h"

enum { MOST_NAMES = 8, MOST_SOURCE_LINES = 8 };

void put_value_names(Buffer *out, const Flow *flow, const Values *values, uint32_t count) {
  for (uint32_t i = 0; i < MIN(count, MOST_NAMES); i++) {
    put(out, i ? ", " : "");
    put_shown(out, flow->function->registers.items[values->items[i].reg].name);
  }
  if (count > MOST_NAMES)
    put_format(out, " and %u more", count - MOST_NAMES);
}

void put_sources_section(Buffer *out, const Flow *flow, Bank bank, bool color) {
  Arena *arena = arena_new(out->arena);
  Values values = {0};
  add_needed_values(arena, &values, flow, flow->pressure.peaks[bank].row, bank);
  SourceGroups groups = group_by_source(arena, flow, &values);
  if (groups.count && groups.items[0].source.line) {
    put_heading(out, color, "The %s peak by source line", bank_title(flow_machine(flow), bank));
    uint32_t rest = flow->pressure.peaks[bank].need;
    for (uint32_t i = 0; i < MIN(groups.count, MOST_SOURCE_LINES) && groups.items[i].source.line; i++) {
      const SourceGroup *group = &groups.items[i];
      put_format(out, "\n    %4u  ", group->total);
      put_source_location(out, (SourceLocation){group->source.file, group->source.line, 0});
      put(out, "  ");
      put_value_names(out, flow, &group->values, group->values.count);
      rest -= group->total;
    }
    if (rest)
      put_format(out, "\n    %4u  elsewhere, or without a location", rest);
    put_char(out, '\n');
  }
  arena_free(arena);
}
