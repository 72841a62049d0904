// Finds the functions of a text, with bolder readings of it for as long as there are none.
#include "ir/limits.h"
#include "read/find/finder.h"

// A command line or a RUN line stands near the start of a text, or just after the code.
enum { HINT_BYTES_BEFORE = 64 * 1024, HINT_BYTES_AFTER = 4 * 1024, LONGEST_QUOTE = 40 };

static void search(Finder *finder, Reading reading) {
  finder->input->functions.count = 0;
  *finder = (Finder){.arena = finder->arena,
                     .source = finder->source,
                     .input = finder->input,
                     .hints = finder->hints,
                     .reading = reading,
                     .syntax = finder->syntax};
  find_functions(finder);
}

static void gather_outer_hints(const Finder *finder) {
  Text text = finder->source->text;
  Text before = text_between(text.start, finder->first_start),
       after = text_between(finder->last_end, text_end(text));
  gather_hints(finder->hints, take(&before, MIN(before.length, HINT_BYTES_BEFORE)));
  gather_hints(finder->hints, take(&after, MIN(after.length, HINT_BYTES_AFTER)));
}

static void say_what_was_assumed(const Finder *finder, Diagnostics *diagnostics) {
  const Source *source = finder->source;
  if (source->first_noise != NO_ID)
    diagnose(
        diagnostics, NU_NOTE, place_in_source(source, source->text.start + source->first_noise),
        "colour codes, special spaces and other marks of a terminal or a web page are read as plain text");
  Text margin = finder->first_margin;
  if (margin.length)
    diagnose(diagnostics, NU_NOTE, place_in_source(source, margin.start),
             "what stands before the code on each line, such as '%.*s', is ignored",
             (int)MIN(margin.length, LONGEST_QUOTE), margin.start);
  if (source->unbroken != source->text.start)
    diagnose(diagnostics, NU_NOTE, finder->input->functions.items[0].body->place,
             "line breaks were lost here, and are assumed where the syntax calls for them");
  if (finder->skipped_count)
    diagnose(diagnostics, NU_NOTE, finder->first_skipped,
             "skipped %u line%s outside the machine code, starting here", finder->skipped_count,
             finder->skipped_count == 1 ? "" : "s");
}

Input *read_input(Arena *arena, Text text, Diagnostics *diagnostics) {
  Input *input = NEW(arena, Input);
  if (text.length > (uint32_t)MOST_INPUT_MEGABYTES << 20) {
    diagnose(diagnostics, NU_ERROR, (Place){0},
             "the input is beyond the limit of %u MB; cut out the function that you need",
             (unsigned)MOST_INPUT_MEGABYTES);
    return input;
  }
  Source *source = NEW(arena, Source);
  *source = clean_source(arena, text);
  Finder finder = {.arena = arena,
                   .source = source,
                   .input = input,
                   .hints = NEW(arena, Hints),
                   .syntax = {.arena = arena}};

  for (Reading reading = 0; reading < READING_COUNT; reading++) {
    search(&finder, reading);
    if (finder.saw_run_on && source->text.start == source->unbroken && restore_line_breaks(&finder, source))
      search(&finder, reading);
    if (input->functions.count || finder.saw_pressure_listing)
      break;
  }
  if (input->functions.count == 0) {
    diagnose_not_mir(&finder, diagnostics);
    return input;
  }
  gather_outer_hints(&finder);
  say_what_was_assumed(&finder, diagnostics);
  return input;
}
