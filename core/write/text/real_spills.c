#include "write/text/real_spills.h"

#include "analysis/spills/use_distances.h"
#include "write/text/cells.h"
#include "write/text/quote.h"

enum { MOST_LINES_LISTED = 5, MOST_VALUES_LISTED = 5, LABEL_WIDTH = 44 };

static void put_labelled(Buffer *out, Text label, const char *figures) {
  put(out, "    ");
  put_spaces(out, put_clipped(out, label, LABEL_WIDTH), LABEL_WIDTH);
  put(out, figures);
}

static void put_column_names(Buffer *out, const char *first, const char *last, bool color) {
  put_style(out, color, STYLE_DIM);
  put_labelled(out, text_of(first), "  stores   reloads  of these in loops");
  put(out, last);
  put_style(out, color, STYLE_PLAIN);
  put_char(out, '\n');
}

static void put_traffic(Buffer *out, Arena *arena, Text label, SpillTraffic traffic) {
  put_labelled(out, label,
               format_string(arena, "  %6u  %8u  %17u", traffic.stored, traffic.reloaded,
                             traffic.stored_in_loops + traffic.reloaded_in_loops));
}

static const char *kind_name(Arena *arena, const Gpu *gpu, SpillKind kind, const char *memory) {
  if (kind == SPILL_TO_MEMORY)
    return format_string(arena, "to %s", memory);
  GpuWords words = gpu ? gpu->words : (GpuWords){0};
  const char *name = kind == SPILL_TO_LANES ? words.to_lanes : words.to_second_file;
  return name ? name : "to other registers";
}

static void put_totals(Buffer *out, Arena *arena, const RealSpills *spills, const char *memory) {
  for (SpillKind kind = 0; kind < SPILL_KIND_COUNT; kind++)
    for (uint32_t depth = spills->depth_count; depth-- > 0;) {
      SpillTraffic traffic = spills->by_depth[kind][depth];
      if (!has_traffic(traffic))
        continue;
      const char *name = kind_name(arena, flow_machine(spills->flow)->gpu, kind, memory);
      const char *label = depth ? format_string(arena, "%s, at loop depth %u", name, depth)
                                : format_string(arena, "%s, outside loops", name);
      put_labelled(out, text_of(label),
                   format_string(arena, "  %6u  %8u\n", traffic.stored, traffic.reloaded));
    }
}

static void put_lines(Buffer *out, Arena *arena, const RealSpills *spills, bool color) {
  put_column_names(out, "by the source line that defines the value", "", color);
  for (uint32_t i = 0; i < MIN(spills->lines.count, MOST_LINES_LISTED); i++) {
    const SpilledLine *line = &spills->lines.items[i];
    put_traffic(out, arena, place_label(arena, line->source, LABEL_WIDTH), line->counts);
    put_char(out, '\n');
    put_quote(out, spills->flow->function, line->source);
  }
}

static void put_value(Buffer *out, Arena *arena, const RealSpills *spills, const SpilledValue *value,
                      const UseFinder *uses) {
  Buffer label = {.arena = arena};
  if (value->made_row == NO_ID) {
    put_text(&label, spills->holders.flow->function->registers.items[value->made_in].name);
    put(&label, ", live in");
  } else {
    put_format(&label, "line %u ", row_line(spills->flow, value->made_row));
    put_text(&label, flow_row_instruction(spills->flow, value->made_row)->opcode);
  }
  put_traffic(out, arena, buffer_text(&label), value->counts);
  const SpillMove *first = &spills->moves.items[value->moves.items[0]];
  for (uint32_t i = 1; i < value->moves.count && first->reload; i++)
    first = &spills->moves.items[value->moves.items[i]];
  UseDistance use = use_after_move(uses, first);
  if (use.use_row != NO_ID && !first->reload) {
    put(out, "  ");
    put_distance(out, &(NextUse){.distance = use.distance, .exits = use.exits});
    put_format(out, ", to line %u", row_line(spills->flow, use.use_row));
  }
  put_char(out, '\n');
}

static void put_values(Buffer *out, Arena *arena, const RealSpills *spills, bool color) {
  put_column_names(out, "by the instruction that defines it", "  from store to use", color);
  UseFinder uses = use_finder_new(arena, spills);
  for (uint32_t i = 0; i < MIN(spills->values.count, MOST_VALUES_LISTED); i++)
    if (spills->values.items[i].kind == SPILL_TO_MEMORY)
      put_value(out, arena, spills, &spills->values.items[i], &uses);
  if (spills->values.count > MOST_VALUES_LISTED)
    put(out, "    --format json lists every store and reload\n");
}

void put_real_spills_section(Buffer *out, const RealSpills *spills, const char *memory, bool color) {
  if (!spills->moves.count)
    return;
  Arena *arena = arena_new(out->arena);
  put_heading(out, color, "The compiler's spills");
  put(out, has_waves(flow_machine(spills->flow)) ? ", in 32-bit registers\n" : ", in instructions\n");
  put_style(out, color, STYLE_DIM);
  put_labelled(out, (Text){0}, "  stores   reloads");
  put_style(out, color, STYLE_PLAIN);
  put_char(out, '\n');
  put_totals(out, arena, spills, memory);
  if (spills->lines.count)
    put_lines(out, arena, spills, color);
  if (has_traffic(spills->totals[SPILL_TO_MEMORY]))
    put_values(out, arena, spills, color);
  if (spills->holders.inferred)
    put(out, "    Not every spill is marked in the input, so accesses at fixed places in the frame are taken "
             "for spills.\n");
  if (spills->holders.unsure)
    put_format(out, "    Other accesses to %s have no known cause, and are not counted here.\n", memory);
  if (spills->holders.within_blocks)
    put(out, "    There are too many slots and blocks to follow, so register pressure leaves out spilled "
             "values.\n");
  arena_free(arena);
}
