// The input languages, and the order in which a text is searched for them.
#include "read/read.h"

#include "ir/limits.h"
#include "read/assembly/amdgpu/find/language.h"
#include "read/assembly/sass/language.h"
#include "read/counts/profile.h"
#include "read/counts/remarks.h"
#include "read/find/not_code.h"
#include "read/find/repairs.h"
#include "read/mir/find/language.h"
#include "support/map.h"
#include "support/scan.h"

// A text is read in one language: the first of these that the least bold reading finds in it.
static const InputLanguage *const LANGUAGES[] = {&MIR_LANGUAGE, &AMDGPU_ASSEMBLY_LANGUAGE, &SASS_LANGUAGE,
                                                 &REMARKS_LANGUAGE, &PROFILE_LANGUAGE};

// A command line or a RUN line stands near the start of a text, or just after the code.
enum { HINT_BYTES_BEFORE = 64 * 1024, HINT_BYTES_AFTER = 4 * 1024 };

static Search *search_once(Arena *arena, const Source *source, const InputLanguage *language,
                           Reading reading) {
  Search *search = search_new(arena, source, language, reading);
  language->find(search);
  return search;
}

static Search *search_for(Arena *arena, const Source *source, const InputLanguage *language,
                          Reading reading) {
  Search *search = search_once(arena, source, language, reading);
  if (!search->saw_run_on)
    return search;
  Breaks breaks = {arena, source};
  language->restore_breaks(search_new(arena, source, language, reading), &breaks);
  if (!breaks.copy)
    return search;
  Source *restored = NEW(arena, Source);
  *restored = *source;
  restored->text.start = breaks.copy;
  return search_once(arena, restored, language, reading);
}

// The first search that finds something, or else the last.
static Search *search_all(Arena *arena, const Source *source) {
  Search *search = NULL;
  for (Reading reading = 0; reading < READING_COUNT; reading++)
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
      search = search_for(arena, source, LANGUAGES[i], reading);
      if (search->input.functions.count || search->saw_listing)
        return search;
    }
  return search;
}

// The first kernel that another language finds in the input, and the search has not; or NULL.
static const FunctionSource *find_left_over(Arena *scratch, const Search *search,
                                            const InputLanguage *other) {
  NameMap names = name_map(scratch);
  for (Id i = 0; i < search->input.functions.count; i++)
    name_map_set(&names, search->input.functions.items[i].name, i);
  const Input *found = &search_once(scratch, search->source, other, WITH_BLOCKS)->input;
  for (Id i = 0; i < found->functions.count; i++)
    if (name_map_get(&names, found->functions.items[i].name) == NO_ID)
      return &found->functions.items[i];
  return NULL;
}

// One build log can have the figures of two compilers. A gate must not pass on half of them. MIR is left out,
// since its dumps are often filtered to one function.
static void diagnose_left_over(Arena *arena, const Search *search, Diagnostics *diagnostics) {
  static const struct {
    const InputLanguage *language;
    const char *telltale;
  } COUNTS[] = {{&REMARKS_LANGUAGE, "VGPRs Spill:"}, {&SASS_LANGUAGE, "bytes spill stores"}};
  for (size_t i = 0; i < COUNT_OF(COUNTS) && search->language != &MIR_LANGUAGE; i++) {
    if (COUNTS[i].language == search->language || !text_find(search->source->text, COUNTS[i].telltale))
      continue;
    Arena *scratch = arena_new(arena);
    const FunctionSource *left = find_left_over(scratch, search, COUNTS[i].language);
    if (left)
      diagnose(diagnostics, NU_ERROR, (Position){left->first_line, 1},
               "the figures of '%.*s' are in another form than the rest, and are not read; give each "
               "compiler's output as a file of its own",
               TEXT_ARGS(left->name));
    arena_free(scratch);
  }
}

static void gather_outer_hints(const Search *search) {
  Text text = search->source->text;
  Text before = text_between(text.start, search->first_start),
       after = text_between(search->last_end, text_end(text));
  gather_hints(search->hints, take(&before, MIN(before.length, HINT_BYTES_BEFORE)));
  gather_hints(search->hints, take(&after, MIN(after.length, HINT_BYTES_AFTER)));
}

Input *read_input(Arena *arena, Text text, Diagnostics *diagnostics) {
  if (text.length > (uint32_t)MOST_INPUT_MEGABYTES << 20) {
    diagnose(diagnostics, NU_ERROR, (Position){0},
             "the input is beyond the limit of %u MB; cut out the function that you need",
             (unsigned)MOST_INPUT_MEGABYTES);
    return NEW(arena, Input);
  }
  const Source *source = unquote_notebook(arena, clean_source(arena, text));
  Search *search = search_all(arena, source);
  if (search->input.functions.count == 0) {
    diagnose_not_code(arena, source, diagnostics);
  } else {
    finish_search(search);
    gather_outer_hints(search);
    diagnose_search(search, diagnostics);
    diagnose_left_over(arena, search, diagnostics);
  }
  return &search->input;
}

Function *read_function(Arena *arena, const FunctionSource *source, ReadOptions options,
                        Diagnostics *diagnostics) {
  Arena *scratch = arena_new(arena);
  Diagnostics said = {.arena = scratch};
  LeftOut left_out = {0};
  Function *function = source->search->language->read(arena, scratch, source, options, &left_out, &said);
  function = account_for_repairs(source, function, &left_out, &said);
  diagnostics_append(diagnostics, &said);
  arena_free(scratch);
  return function;
}
