#include "write/text/verdict.h"

#include "write/text/cells.h"
#include "write/text/values.h"
#include "write/words/banks.h"
#include "write/words/caveats.h"
#include "write/words/verdict.h"
#include "write/words/waves.h"

enum { LABEL_WIDTH = 14, MOST_STRETCHES_LISTED = 3 };

// Writes the text, and empties it for the next line.
static void put_fact(Buffer *out, const char *label, Buffer *text, bool color) {
  put_style(out, color, STYLE_DIM);
  put_format(out, "    %-*s", LABEL_WIDTH - 4, label);
  put_style(out, color, STYLE_PLAIN);
  put_wrapped(out, buffer_text(text), LABEL_WIDTH);
  text->length = 0;
}

static void put_estimate(Buffer *text, const Verdict *verdict) {
  SpillTraffic estimate = verdict->estimate;
  if (!has_traffic(estimate)) {
    put(text, "a next-use spiller would need no spills at this cap");
    return;
  }
  if (verdict->flow->loops.list.count)
    put_format(text, "a next-use spiller would store %u (%u in loops) and reload %u (%u in loops)",
               estimate.stored, estimate.stored_in_loops, estimate.reloaded, estimate.reloaded_in_loops);
  else
    put_format(text, "a next-use spiller would store %u and reload %u", estimate.stored, estimate.reloaded);
}

static void put_bank_facts(Buffer *out, const Verdict *verdict, const BankRecord *record, Buffer *text,
                           bool color) {
  // The sentence above has the counts of a function that fits.
  if (verdict->outcome == OUTCOME_FITS && record->crowding.call.row == NO_ID)
    return;
  put_format(text, "%u of %u", record->demand.need, record->available);
  if (registers_over(record))
    put_format(text, ", %u over at line %u", registers_over(record),
               row_line(verdict->flow, record->demand.row));
  if (record->crowding.call.row != NO_ID) {
    put(text, "; ");
    put_call_crowding(text, verdict, record);
  }
  if (record->crowding.call.over) {
    put(text, ": ");
    put_value_names(text, verdict->banks->flow, &record->across_call, record->across_call.count);
  }
  put_fact(out, bank_name(flow_machine(verdict->flow), record->bank), text, color);
}

static void put_facts(Buffer *out, const Verdict *verdict, Buffer *text, bool color) {
  for (uint32_t i = 0; verdict->banks && i < verdict->banks->count; i++)
    put_bank_facts(out, verdict, &verdict->banks->items[i], text, color);
  if (verdict->cap.room && verdict->outcome != OUTCOME_UNKNOWN && !verdict->banks) {
    put_format(text, "%u on %.*s, set by ", verdict->cap.registers, TEXT_ARGS(verdict->setting.cpu));
    put_cap_cause(text, verdict);
    put_fact(out, "cap", text, color);
  }
  if (verdict->outcome == OUTCOME_SPILLS && knows_waves(verdict)) {
    put_format(text, "%u per SIMD", verdict->waves.count);
    put_wave_limits(text, verdict);
    put_fact(out, "waves", text, color);
  }
  if (verdict->outcome == OUTCOME_SPILLS && verdict->has_estimate && !verdict->hungriest) {
    put_estimate(text, verdict);
    put_fact(out, "estimate", text, color);
  }
  for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++) {
    if (!verdict->caveats[caveat])
      continue;
    put(text, describe_caveat(text->arena, verdict, caveat));
    put_fact(out, "note", text, color);
  }
}

void put_verdict_section(Buffer *out, const Verdict *verdict, bool color) {
  Arena *arena = arena_new(out->arena);
  put(out, "\n  ");
  put_style(out, color, STYLE_BOLD);
  put_wrapped(out, text_of(verdict_message(arena, verdict)), 2);
  put_style(out, color, STYLE_PLAIN);
  put_facts(out, verdict, &(Buffer){.arena = arena}, color);
  arena_free(arena);
}

static void put_cut(Buffer *out, const Flow *flow, const Cut *cut) {
  put_format(out, "    %u stretch%s over %u %ss%s:\n", cut->stretch_count,
             cut->stretch_count == 1 ? " is" : "es are", cut->limit,
             bank_title(flow_machine(flow), cut->bank),
             cut->stretch_count > MOST_STRETCHES_LISTED ? "; the highest" : "");
  for (uint32_t i = 0; i < MIN(cut->stretches.count, MOST_STRETCHES_LISTED); i++) {
    const Stretch *stretch = &cut->stretches.items[i];
    put_format(out, "      lines %u-%u, up to %u", row_line(flow, stretch->first_row),
               row_line(flow, stretch->last_row), stretch->peak.need);
    if (stretch->idle_count) {
      put_format(out, "; %u live through and not used there: ", stretch->idle_weight);
      put_value_names(out, flow, &stretch->idle, stretch->idle_count);
    }
    put_char(out, '\n');
  }
}

void put_cuts_section(Buffer *out, const Verdict *verdict, const Occupancy *occupancy, bool color) {
  if (!occupancy->cut_count || !verdict->advice.fewer_vgprs)
    return;
  put_heading(out, color, "Where to cut");
  put_char(out, '\n');
  for (uint32_t i = 0; i < occupancy->cut_count; i++)
    put_cut(out, verdict->flow, &occupancy->cuts[i]);
}
