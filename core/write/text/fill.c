#include "write/text/fill.h"

#include "analysis/fill/variable_costs.h"
#include "read/sources/sources.h"
#include "write/text/cells.h"
#include "write/text/inlined_calls.h"
#include "write/text/quote.h"
#include "write/words/fill.h"

enum { MOST_NAMES = 4, WIDEST_DESCRIPTION = 48, WIDEST_PLACE = 30, WIDEST_NAME = 20, SIZE_WIDTH = 10 };

static void put_peak_heading(Buffer *out, const Fill *fill, const char *grouping, bool color) {
  const Flow *flow = fill->charges->flow;
  put_heading(out, color, "The %s peak of %u, by %s",
              banks_title(out->arena, flow_machine(flow), fill->banks), fill->total, grouping);
  put_format(out, " (line %u of the input", row_line(flow, fill->row));
  if (fill->spilled)
    put_format(out, "; %u of them spilled there", fill->spilled);
  put(out, ")\n");
}

// The values that wait in a slot have no name that the user would know.
static void put_register_names(Buffer *out, const Flow *flow, const FillGroup *group) {
  uint32_t listed = 0;
  for (uint32_t i = 0; i < group->fillers.count && listed < MOST_NAMES; i++)
    if (!group->fillers.items[i].spilled) {
      put(out, listed++ ? ", " : ": ");
      put_clipped(out, flow->function->registers.items[group->fillers.items[i].value.reg].name, WIDEST_NAME);
    }
  if (listed && group->fillers.count > listed)
    put_format(out, " and %u more", group->fillers.count - listed);
}

static void put_kinds(Buffer *out, const Fill *fill, bool with_registers, bool color) {
  put_peak_heading(out, fill, "kind of value", color);
  for (uint32_t i = 0; i < fill->groups[BY_KIND].count; i++) {
    const FillGroup *group = &fill->groups[BY_KIND].items[i];
    put_format(out, "    %4u  %s", group->size, fill_kind_label(group->key));
    if (with_registers)
      put_register_names(out, fill->charges->flow, group);
    put_char(out, '\n');
  }
}

void put_kinds_section(Buffer *out, const Fill *fill, bool color) {
  if (has_source_lines(fill->groups[BY_LINE]))
    put_kinds(out, fill, false, color);
}

// "acc, 256x128 f32, loop-carried", and "(64)" when only so many of its registers are of that kind.
static Text describe(Arena *arena, const Fill *fill, const VariableCost *cost) {
  FillGroups kinds = group_fillers(arena, fill->charges, cost->group.fillers, BY_KIND, NO_ID);
  Buffer text = {.arena = arena};
  put_format(&text, "%s%s%s", variable_label(arena, cost->variable), cost->variable.name.length ? ", " : "",
             fill_kind_label(kinds.items[0].key));
  if (kinds.count > 1)
    put_format(&text, " (%u)", kinds.items[0].size);
  return buffer_text(&text);
}

typedef struct {
  uint32_t description, place;
  bool has_spills;
} Widths;

static void put_traffic(Buffer *out, SpillTraffic traffic, Widths widths, uint32_t column) {
  if (has_traffic(traffic)) {
    put_spaces(out, column, widths.description + 2 + widths.place);
    put_format(out, " %6u %7u", traffic.stored, traffic.reloaded);
  }
  put_char(out, '\n');
}

static void put_holder(Buffer *out, const Fill *fill, const VariableCost *cost, Widths widths) {
  put_format(out, "    %4u  ", cost->group.size);
  put_spaces(out, put_clipped(out, describe(out->arena, fill, cost), widths.description),
             widths.description + 2);
  Text place = cost->source.line ? place_label(out->arena, cost->source, WIDEST_PLACE) : (Text){0};
  put_shown(out, place);
  put_traffic(out, cost->spills, widths, widths.description + 2 + text_columns(place));
  put_quote(out, fill->charges->flow->function, cost->source);
}

// It names those that spill, since a small variable may have most of the traffic.
static void put_rest(Buffer *out, VariableCosts costs, uint32_t first, Widths widths) {
  Buffer label = {.arena = out->arena};
  put(&label, "the rest");
  uint32_t size = 0, named = 0;
  SpillTraffic traffic = {0};
  for (uint32_t i = first; i < costs.count; i++) {
    const VariableCost *cost = &costs.items[i];
    size += cost->group.size;
    add_traffic(&traffic, cost->spills);
    if (cost->variable.name.length && has_traffic(cost->spills))
      put_format(&label, "%s%.*s", named++ ? ", " : ", with spills of ", TEXT_ARGS(cost->variable.name));
  }
  if (!size && !has_traffic(traffic))
    return;
  put_format(out, "    %4u  ", size);
  put_traffic(out, traffic, widths,
              put_clipped(out, buffer_text(&label), widths.description + 2 + widths.place));
}

static Widths measure(Arena *arena, const Fill *fill, VariableCosts costs, uint32_t count) {
  Widths widths = {0};
  for (uint32_t i = 0; i < costs.count; i++)
    widths.has_spills |= has_traffic(costs.items[i].spills);
  for (uint32_t i = 0; i < count; i++) {
    widths.description = MAX(widths.description,
                             MIN(text_columns(describe(arena, fill, &costs.items[i])), WIDEST_DESCRIPTION));
    widths.place = MAX(widths.place, text_columns(place_label(arena, costs.items[i].source, WIDEST_PLACE)));
  }
  return widths;
}

// The rest would bury those that matter.
static bool is_worth_listing(const Fill *fill, const VariableCost *cost, uint32_t rank) {
  enum { SMALLEST_SHARE = 50 };
  return cost->group.key != NO_ID && (rank == 0 || cost->group.size * SMALLEST_SHARE >= fill->total);
}

void put_holders_section(Buffer *out, const Fill *fill, uint32_t most, bool color) {
  if (!fill->total)
    return;
  if (!has_source_lines(fill->groups[BY_LINE])) {
    put_kinds(out, fill, true, color);
    if (fill->charges->flow->function->language != LANGUAGE_MIR)
      put(out, "    For source lines and variables, compile with -gline-tables-only, or nvcc's -lineinfo.\n");
    return;
  }
  VariableCosts costs = find_variable_costs(out->arena, fill);
  uint32_t count = 0;
  bool has_names = false;
  for (; count < MIN(costs.count, most) && is_worth_listing(fill, &costs.items[count], count); count++)
    has_names |= costs.items[count].variable.name.length != 0;
  Widths widths = measure(out->arena, fill, costs, count);
  put_peak_heading(out, fill, has_names ? "variable" : "source line", color);
  if (widths.has_spills) {
    const char *const titles = "spill stores reloads";
    put_style(out, color, STYLE_DIM);
    put_format(out, "%*s",
               (int)(SIZE_WIDTH + widths.description + 2 + widths.place + strlen(" stores reloads")), titles);
    put_style(out, color, STYLE_PLAIN);
    put_char(out, '\n');
  }
  for (uint32_t i = 0; i < count; i++) {
    put_holder(out, fill, &costs.items[i], widths);
    if (i == 0)
      put_inlined_hint(out, fill, costs.items[i].source);
  }
  put_rest(out, costs, count, widths);
  if (!has_names && !source_line_count(fill->charges->flow->function->sources, costs.items[0].source.file))
    put(out, "    For the names of the variables, give the source that was compiled (--source).\n");
}
