#include "write/words/change.h"

#include "support/grammar.h"
#include "support/scan.h"
#include "write/words/figures.h"
#include "write/words/fill.h"
#include "write/words/verdict.h"

const char *describe_outcome(Arena *arena, const Verdict *verdict) {
  if (verdict->outcome == OUTCOME_UNKNOWN)
    return verdict_message(arena, verdict);
  Buffer text = {.arena = arena};
  put(&text, verdict_headline(verdict));
  if (is_known(verdict->pressure) && is_known(verdict->limit))
    put_format(&text, "; pressure %u, limit %u", verdict->pressure.value, binding_limit(verdict).room);
  if (verdict->spills_basis && has_traffic(all_spills(verdict))) {
    put(&text, verdict->counted ? "; " : "; an estimated ");
    put_spill_counts(&text, all_spills(verdict));
  }
  if (knows_waves(verdict)) {
    put(&text, verdict->waves_basis == BASIS_READ ? "; " : "; at most ");
    put_counted(&text, verdict->waves.count, verdict_gpu(verdict)->words.wave);
  }
  put_char(&text, '.');
  return buffer_string(&text);
}

static bool is_allocator(Text pass) {
  return is_listed(pass, "greedy regalloc* Greedy*") || text_find(pass, "Register Allocator");
}

const char *describe_spilling(Arena *arena, const Stages *history, Id step) {
  const Stage *after = &history->items[step];
  Text pass = pass_between(after - 1, after);
  Buffer text = {.arena = arena};
  put_format(&text, "The spills are made by %s%s: ", describe_pass(arena, pass, after),
             is_allocator(pass) ? "" : ", or by a pass before it that has no dump here");
  put_spill_counts(&text, after->spills);
  put_char(&text, '.');
  return buffer_string(&text);
}

const char *describe_pass(Arena *arena, Text pass, const Stage *stage) {
  return pass.length ? text_to_string(arena, pass)
                     : format_string(arena, "the function at line %u", stage->source->first_line);
}

const char *describe_jump(Arena *arena, const Stages *stages, Jump jump) {
  const Stage *after = &stages->items[jump.after], *before = after - 1;
  return format_string(arena, "%s raises the %s peak from %u to %u%s.",
                       describe_pass(arena, pass_between(before, after), after),
                       bank_title(stages_machine(stages->items, stages->count), jump.bank),
                       before->peaks[jump.bank].need, after->peaks[jump.bank].need,
                       jump.lasts ? "" : ", but later passes bring it down again");
}

const char *comparison_caveat(Arena *arena, const Comparison *comparison) {
  if (!has_code_on_both_sides(comparison))
    return "One side has only the compiler's counts and no code, so only the verdicts compare.";
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (comparison->stages[side].not_whole)
      return format_string(arena, "The function %s is not whole, since %s. The change may be false.",
                           side == BEFORE ? "before" : "after", comparison->stages[side].not_whole);
  return NULL;
}

const char *changed_line_label(Arena *arena, const LineChanges *changes, const PartChange *part) {
  const char *label = source_line_label(arena, part->places[shown_side(part)]);
  uint32_t before = part->places[BEFORE].line, after = part->places[AFTER].line;
  if (!changes->have_moved || !before || before == after)
    return label;
  return after ? format_string(arena, "%s (was %u)", label, before)
               : format_string(arena, "%s (before)", label);
}
