#include "write/text/verdict.h"

#include "analysis/verdict/advice.h"
#include "write/text/cells.h"
#include "write/text/values.h"
#include "write/words/figures.h"
#include "write/words/levers.h"
#include "write/words/notes.h"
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

static void put_file_facts(Buffer *out, const Verdict *verdict, const FileVerdict *file, Buffer *text,
                           bool color) {
  // The sentence above has the counts of a function that fits.
  if (verdict->outcome == OUTCOME_FITS && file->calls.call.row == NO_ID)
    return;
  put_format(text, "%u of %u", file->pressure.need, file->limit.room);
  if (registers_over(file))
    put_format(text, ", %u over at line %u", registers_over(file),
               row_line(verdict->flow, file->pressure.row));
  if (file->calls.call.row != NO_ID) {
    put(text, "; ");
    put_call_pressure(text, verdict, file, false);
  }
  if (file->calls.call.over) {
    put(text, ": ");
    put_value_names(text, verdict->slot_flow, &file->across_call, file->across_call.count);
  }
  put_fact(out, bank_name(flow_machine(verdict->flow), file->bank), text, color);
}

static bool has_note(Notes notes, const char *wanted) {
  for (uint32_t i = 0; i < notes.count; i++)
    if (strcmp(notes.items[i], wanted) == 0)
      return true;
  return false;
}

static void put_notes(Buffer *out, const Verdict *verdict, Buffer *text, bool color) {
  Notes notes = verdict_notes(text->arena, verdict);
  Notes said = verdict->compiled ? verdict_notes(text->arena, verdict->compiled) : (Notes){0};
  for (uint32_t i = 0; i < notes.count; i++)
    if (!has_note(said, notes.items[i])) {
      put(text, notes.items[i]);
      put_fact(out, "note", text, color);
    }
}

static void put_facts(Buffer *out, const Verdict *verdict, Buffer *text, bool verbose, bool color) {
  const Gpu *gpu = verdict_gpu(verdict);
  for (uint32_t i = 0; !gpu && i < verdict->file_count; i++)
    put_file_facts(out, verdict, &verdict->files[i], text, color);
  if (gpu && is_known(verdict->limit) && verdict->outcome != OUTCOME_UNKNOWN) {
    Buffer cause = {.arena = text->arena};
    put_format(text, "%u on %.*s", binding_limit(verdict).registers, TEXT_ARGS(verdict->cpu));
    if (put_limit_cause(&cause, verdict))
      put_format(text, ", from %s", buffer_string(&cause));
    put_fact(out, "limit", text, color);
  }
  if (verdict->outcome == OUTCOME_SPILLS && knows_waves(verdict)) {
    put_occupancy(text, verdict);
    put_fact(out, "occupancy", text, color);
  }
  // Beside the compiler's own spills it is only for the curious.
  bool wants_estimate = verbose || !verdict->counted;
  if (wants_estimate && verdict->outcome == OUTCOME_SPILLS && verdict->has_estimate && !verdict->culprit) {
    put(text, "a next-use spiller would make ");
    put_spill_counts(text, verdict->estimate);
    put_fact(out, "estimate", text, color);
  }
}

void put_verdict_section(Buffer *out, const Verdict *verdict, bool verbose, bool color) {
  Arena *arena = arena_new(out->arena);
  Buffer text = {.arena = arena};
  const Verdict *leading = verdict->compiled ? verdict->compiled : verdict;
  put(out, "\n  ");
  put_style(out, color, STYLE_BOLD);
  put_format(&text, "%s%s", verdict->compiled ? "As compiled: " : "", verdict_message(arena, leading));
  put_wrapped(out, buffer_text(&text), 2);
  put_style(out, color, STYLE_PLAIN);
  text.length = 0;
  put_facts(out, leading, &text, verbose, color);
  put_notes(out, leading, &text, color);
  if (verdict->compiled) {
    put(out, "\n  ");
    put_wrapped(out, text_of(format_string(arena, "With your settings: %s", verdict_message(arena, verdict))),
                2);
    if (verbose)
      put_facts(out, verdict, &text, verbose, color);
    put_notes(out, verdict, &text, color);
  }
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
      put_format(out, "; %u live-through there: ", stretch->idle_weight);
      put_value_names(out, flow, &stretch->idle, stretch->idle_count);
    }
    put_char(out, '\n');
  }
}

void put_cuts_section(Buffer *out, const Verdict *verdict, const Occupancy *occupancy, bool color) {
  if (!occupancy->cut_count || !advised_value(&verdict->advice, &TILE_LEVER))
    return;
  put_heading(out, color, "Where to cut");
  put_char(out, '\n');
  for (uint32_t i = 0; i < occupancy->cut_count; i++)
    put_cut(out, verdict->flow, &occupancy->cuts[i]);
}
