#include "read/assembly/sass/language.h"

#include "read/assembly/sass/read_function.h"
#include "read/assembly/sass/syntax.h"
#include "read/assembly/stretches.h"
#include "read/counts/nvidia/attributes.h"
#include "read/counts/nvidia/ptxas.h"
#include "read/counts/nvidia/resource_usage.h"
#include "read/counts/nvidia/sections.h"

// All that the text has on one function.
typedef struct Found {
  const SassBody *body; // Or NULL.
  LeftOut left_out;
  Figures figures;
  uint32_t sources;      // A bit for each FigureSource.
  struct Found *earlier; // Of the same name.
} Found;

typedef struct {
  Arena *arena;
  ARRAY(Found *) functions;
  NameMap latest_by_name;
} Collector;

static Sign sass_sign(Text text) {
  SassLine line = split_sass_line(text);
  if (line.kind == SASS_LINE_INSTRUCTION)
    return line.has_address || line.has_schedule ? SIGN_STRUCTURE : SIGN_INSTRUCTION;
  if (line.kind == SASS_LINE_DIRECTIVE && is_listed(line.text, ".elftype .headerflags .cubin_function"))
    return SIGN_STRUCTURE;
  return line.kind == SASS_LINE_OTHER ? SIGN_NONE : SIGN_WEAK;
}

static bool may_start_sass(Text text) {
  char c = first_char(text);
  return c == '/' || c == '@' || c == '.' || (is_upper(c) && !is_lower(char_at(text, 1))) ||
         starts_with_schedule(text);
}

static bool is_layout_of_tool(Text text) {
  return text_starts_with(text, "//## File ");
}

static bool never_runs_on(Text text) {
  (void)text;
  return false;
}

static const AssemblySigns SIGNS = {sass_sign, may_start_sass, is_layout_of_tool, never_runs_on};

// A cubin's own line comes last, and closes its function: a text may hold several cubins with one name in
// them.
static bool takes(const Found *found, Text target, uint32_t source_bit) {
  uint32_t own = architecture_number(found->figures.target), other = architecture_number(target);
  return (!own || !other || own == other) && !(found->sources & (source_bit | 1U << FROM_CUBIN)) &&
         (source_bit || !found->body);
}

// `source_bit` is 0 for code.
static Found *function_for(Collector *collector, const Figures *figures, uint32_t source_bit) {
  enum { MOST_TARGETS = 32 };
  Id latest = figures->name.length ? name_map_get(&collector->latest_by_name, figures->name) : NO_ID;
  Found *earlier = latest < collector->functions.count ? collector->functions.items[latest] : NULL;
  // Functions of one name come in the same order in each source, so the first that waits is the one.
  Found *found = NULL, *other = earlier;
  for (uint32_t i = 0; other && i < MOST_TARGETS; i++, other = other->earlier)
    found = takes(other, figures->target, source_bit) ? other : found;
  if (found)
    return found;
  found = NEW(collector->arena, Found);
  *found = (Found){.figures = *figures, .earlier = earlier};
  name_map_set(&collector->latest_by_name, figures->name, collector->functions.count);
  PUSH(collector->arena, collector->functions, found);
  return found;
}

// Where two sources differ on spills, they are of two builds, and the larger count is the safe one.
static void merge_figures(Figures *into, const Figures *more) {
  for (NvidiaFigure figure = 0; figure < NVIDIA_FIGURE_COUNT; figure++) {
    uint32_t *value = &into->values[figure], other = more->values[figure];
    if (other != NO_ID)
      *value = *value == NO_ID ? other : MAX(*value, other);
  }
  if (more->is_annotated) {
    into->is_annotated = true;
    into->spills = more->spills;
  }
  into->system_calls = more->system_calls.count ? more->system_calls : into->system_calls;
  into->target = into->target.length ? into->target : more->target;
  into->position = more->fault ? more->position : into->position;
  into->fault = more->fault ? more->fault : into->fault;
}

static void add_figures(Collector *collector, const Figures *figures) {
  Found *found = function_for(collector, figures, 1U << figures->source);
  found->sources |= 1U << figures->source;
  merge_figures(&found->figures, figures);
}

static void add_body(Collector *collector, const SassBody *body, LeftOut left_out) {
  Figures *heading = new_figures(collector->arena, &(FigureList){0}, FROM_SECTIONS, body->name, body->target,
                                 body->position);
  heading->values[NVIDIA_REGISTERS] = body->registers;
  heading->values[NVIDIA_KERNEL] = body->is_kernel;
  Found *found = function_for(collector, heading, 0);
  found->body = body;
  found->left_out = left_out;
  merge_figures(&found->figures, heading);
}

static FigureList find_figures(Arena *arena, Lines lines) {
  FigureList list = {0}, sorted = {0};
  find_function_lines(arena, lines, &list);
  find_printed_sections(arena, lines, &list);
  find_ptxas_reports(arena, lines, &list);
  find_resource_usage(arena, lines, &list);
  uint64_t *keys = NEW_ARRAY(arena, uint64_t, list.count);
  for (Id i = 0; i < list.count; i++)
    keys[i] = (uint64_t)list.items[i]->position.line << 32 | i;
  sort_keys(keys, list.count);
  for (Id i = 0; i < list.count; i++)
    PUSH(arena, sorted, list.items[(Id)keys[i]]);
  return sorted;
}

static void find_sass(Search *search) {
  Arena *arena = search->arena;
  Lines all = search->lines;
  FigureList figures = find_figures(arena, all);
  Stretches stretches = find_stretches(search, &SIGNS);
  Collector collector = {arena, .latest_by_name = name_map(arena)};
  SassListing listing = {0};
  uint32_t next = 0;
  for (uint32_t i = 0; i < stretches.count; i++) {
    LeftOut left_out = {0};
    CleanLines lines = clean_lines(arena, stretches.items[i].lines, &stretches.items[i].margin, &left_out);
    listing = (SassListing){.target = listing.target};
    add_to_listing(arena, &listing, lines);
    for (Id k = 0; k < listing.bodies.count; k++) {
      const SassBody *body = &listing.bodies.items[k];
      for (; next < figures.count && figures.items[next]->position.line < body->position.line; next++)
        add_figures(&collector, figures.items[next]);
      add_body(&collector, body, left_out_between(lines, &left_out, body->position.line, body->last_line));
    }
  }
  for (; next < figures.count; next++)
    add_figures(&collector, figures.items[next]);
  // The rest of a build's log is no code, and needs no word.
  if (figures.count && !stretches.count) {
    search->gap = all;
    claim(search, all, &(Margin){0}, (Text){0});
  }
  for (Id i = 0; i < collector.functions.count; i++) {
    const Found *found = collector.functions.items[i];
    uint32_t first = found->body ? found->body->position.line : found->figures.position.line;
    uint32_t last = found->body ? found->body->last_line : found->figures.last_line;
    add_function(search, (FunctionSource){found->figures.name, {0}, first, last, NO_ID, .body = found},
                 false);
  }
}

static bool is_sass_instruction(Arena *scratch, Text text) {
  (void)scratch;
  return split_sass_line(text).kind == SASS_LINE_INSTRUCTION;
}

static Function *read_found(Arena *arena, Arena *scratch, const FunctionSource *source, ReadOptions options,
                            LeftOut *left_out, Diagnostics *diagnostics) {
  (void)options;
  const Found *found = source->body;
  *left_out = found->left_out;
  return read_sass_function(arena, scratch, source->name, found->body, found->figures, diagnostics);
}

const InputLanguage SASS_LANGUAGE = {
    .find = find_sass, .is_instruction = is_sass_instruction, .read = read_found};
