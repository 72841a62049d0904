#include "write/text/outcomes.h"

#include "write/text/cells.h"
#include "write/text/quote.h"
#include "write/words/change.h"
#include "write/words/fill.h"
#include "write/words/notes.h"

enum { LABEL_WIDTH = 10, MOST_PARTS_LISTED = 10, WIDEST_PLACE = 40 };

static void put_labelled(Buffer *out, const char *label, Style style, const char *text, bool color) {
  put_style(out, color, style);
  put_format(out, "  %-*s", LABEL_WIDTH - 2, label);
  put_style(out, color, STYLE_PLAIN);
  put_wrapped(out, text_of(text), LABEL_WIDTH);
}

static bool has_note(Notes notes, const char *note) {
  for (uint32_t i = 0; i < notes.count; i++)
    if (strcmp(notes.items[i], note) == 0)
      return true;
  return false;
}

void put_outcomes(Buffer *out, const char *const labels[SIDE_COUNT], const Verdict verdicts[SIDE_COUNT],
                  NameMap *said, bool color) {
  Arena *arena = said->by_hash.arena;
  put_char(out, '\n');
  for (Side side = 0; side < SIDE_COUNT; side++)
    put_labelled(out, format_string(arena, "%s:", labels[side]), STYLE_BOLD,
                 describe_outcome(arena, &verdicts[side]), color);
  Notes notes[SIDE_COUNT] = {verdict_notes(arena, &verdicts[BEFORE]), verdict_notes(arena, &verdicts[AFTER])};
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (uint32_t i = 0; i < notes[side].count; i++) {
      const char *note = notes[side].items[i];
      if (name_map_get(said, text_of(note)) != NO_ID)
        continue;
      name_map_set(said, text_of(note), i);
      bool is_shared = has_note(notes[!side], note);
      put_labelled(out, "  note", STYLE_DIM,
                   is_shared ? note : format_string(arena, "%s: %s", labels[side], note), color);
    }
}

static void put_sizes(Buffer *out, const PartChange *part) {
  put_format(out, part_change(part) ? "    %+4d" : "    %4d", (int)part_change(part));
  put_format(out, "  %4u -> %-4u  ", part->sizes[BEFORE], part->sizes[AFTER]);
}

void put_fill_change(Buffer *out, const Machine *machine, const Comparison *comparison, bool color) {
  const FillChange *change = &comparison->fill;
  bool by_line = change->lines.are_shared;
  PartChanges parts = by_line ? change->lines.parts : change->kinds;
  uint32_t count = 0, width = 0;
  Text places[MOST_PARTS_LISTED];
  for (; count < MIN(parts.count, MOST_PARTS_LISTED) && part_change(&parts.items[count]); count++) {
    places[count] =
        text_of(by_line ? changed_line_label(out->arena, &change->lines, &parts.items[count]) : "");
    width = MAX(width, MIN(text_columns(places[count]), WIDEST_PLACE));
  }
  if (!count)
    return;
  PartChange rest = {.sizes = {change->totals[BEFORE], change->totals[AFTER]}};
  put_heading(out, color, "The %s peak by %s", banks_title(out->arena, machine, change->banks),
              by_line ? "source line" : "kind of value");
  put(out, change->has_slots ? ", spilled values included" : "");
  put_format(out, ": %u -> %u (%+d)\n", rest.sizes[BEFORE], rest.sizes[AFTER], (int)part_change(&rest));
  for (uint32_t i = 0; i < count; i++) {
    put_sizes(out, &parts.items[i]);
    put_shown(out, places[i]);
    put_spaces(out, MIN(text_columns(places[i]), width), by_line ? width + 2 : 0);
    put_format(out, by_line ? "chiefly %s\n" : "%s\n", fill_kind_label(parts.items[i].kind));
    Side shown = shown_side(&parts.items[i]);
    if (parts.items[i].quotable)
      put_quote(out, comparison->flows[shown]->function, parts.items[i].places[shown]);
    for (Side side = 0; side < SIDE_COUNT; side++)
      rest.sizes[side] -= parts.items[i].sizes[side];
  }
  if (rest.sizes[BEFORE] || rest.sizes[AFTER]) {
    put_sizes(out, &rest);
    put(out, "the rest\n");
  }
  if (by_line && change->lines.have_moved)
    put(out, "    The source was edited, so lines are matched by their code and their order.\n");
}
