#include "analysis/fix/builds.h"

#include "support/scan.h"

static Text take_word(Text *text) {
  skip_blanks(text);
  return take_while(text, is_not_blank);
}

static Words take_words(Arena *arena, Text *text) {
  Words words = {0};
  for (Text word = take_word(text); word.length; word = take_word(text))
    PUSH(arena, words, word);
  return words;
}

static bool take_figure(Text *text, uint32_t *figure) {
  skip_blanks(text);
  return take_number(text, figure);
}

// Gives its index among the names, or NO_ID.
static Id take_one_of(Text *text, const char *const *names, Id count) {
  Text word = take_word(text);
  for (Id i = 0; i < count; i++)
    if (text_is(word, names[i]))
      return i;
  return NO_ID;
}

static bool read_tunable(Arena *arena, Text text, Builds *all) {
  static const char *const MOVEMENTS[] = {"told", "warps", "stages", "size", "waves", "registers"};
  Text name = take_word(&text);
  Id movement = take_one_of(&text, MOVEMENTS, COUNT_OF(MOVEMENTS));
  if (movement == NO_ID || all->builds.count > 0)
    return false;
  PUSH(arena, all->tunables, (Tunable){name, (Movement)movement, take_words(arena, &text)});
  return true;
}

static bool read_build(Arena *arena, Text text, Builds *all) {
  static const char *const OUTCOMES[] = {"failed", "unknown", "cannot-launch", "spills", "fits"};
  Id outcome = take_one_of(&text, OUTCOMES, COUNT_OF(OUTCOMES));
  if (outcome == NO_ID)
    return false;
  Build build = {.outcome = (BuildOutcome)outcome};
  uint32_t *figures[] = {&build.loop_spills, &build.spills,    &build.sgpr_spills, &build.agpr_spills,
                         &build.waves,       &build.registers, &build.lds,         &build.registers_for_goal};
  for (size_t i = 0; i < COUNT_OF(figures); i++)
    if (!take_figure(&text, figures[i]))
      return false;
  build.values = take_words(arena, &text);
  PUSH(arena, all->builds, build);
  return build.values.count == all->tunables.count;
}

// What no tunable can follow is left out.
static bool read_try(Arena *arena, Text text, Builds *all) {
  if (all->builds.count == 0)
    return false;
  Build *build = &LAST(all->builds);
  Step step = {0};
  for (Id i = 0; i < build->values.count; i++)
    PUSH(arena, step.values, build->values.items[i]);
  Words pairs = take_words(arena, &text);
  for (Id at = 0; at + 1 < pairs.count; at += 2) {
    step.smaller_tile |= text_is(pairs.items[at], "*");
    for (Id i = 0; i < step.values.count; i++)
      if (text_equal(pairs.items[at], all->tunables.items[i].name))
        step.values.items[i] = pairs.items[at + 1];
  }
  PUSH(arena, build->advice, step);
  return pairs.count % 2 == 0;
}

static bool read_statement(Arena *arena, Text text, Builds *all) {
  Text keyword = take_word(&text);
  if (text_is(keyword, "goal"))
    return take_figure(&text, &all->least_waves);
  if (text_is(keyword, "tunable"))
    return read_tunable(arena, text, all);
  if (text_is(keyword, "build"))
    return read_build(arena, text, all);
  return text_is(keyword, "try") && read_try(arena, text, all);
}

bool read_builds(Arena *arena, Text text, Builds *builds) {
  *builds = (Builds){0};
  while (text.length)
    if (!read_statement(arena, take_until(&text, ';'), builds) || !eat_char(&text, ';'))
      return false;
  return builds->builds.count > 0;
}
