#include "read/counts/nvidia/ptxas.h"

#include "read/paste/margin.h"
#include "support/map.h"

enum { BYTES_PER_REGISTER = 4 };

typedef struct {
  Arena *arena;
  FigureList *list;
  Position position;
  Figures *function, *kernel; // The latest of each.
  NameMap warned;             // Into the list: the functions that only a warning has named so far.

  // Of the present run of ptxas.
  uint32_t first;
  bool sees_whole_program; // It adds up the stacks of callees, which it cannot do under -rdc.
  bool has_spilling_callee;
} Reader;

// The number that stands right before the words, or NO_ID.
static uint32_t number_before(Text line, const char *words) {
  const char *end = text_find(line, words), *start = end;
  while (start && start > line.start && is_digit(start[-1]))
    start--;
  uint32_t number;
  return start && take_number(&(Text){start, (uint32_t)(end - start)}, &number) ? number : NO_ID;
}

static uint32_t registers_before(Text line, const char *words) {
  uint32_t bytes = number_before(line, words);
  return bytes == NO_ID ? NO_ID : bytes / BYTES_PER_REGISTER + (bytes % BYTES_PER_REGISTER != 0);
}

static Figures *start_function(Reader *reader, Text name, Text target) {
  Id warned = name_map_get(&reader->warned, name);
  Figures *figures = warned < reader->list->count ? reader->list->items[warned] : NULL;
  if (figures && text_equal(figures->name, name) && figures->values[NVIDIA_FRAME] == NO_ID &&
      !figures->target.length)
    figures->target = target;
  else
    figures = new_figures(reader->arena, reader->list, FROM_PTXAS, name, target, reader->position);
  return reader->function = figures;
}

// An earlier kernel that still waits for the figure, and has the name if one is given; or NULL. If there is
// one, two compilers have written at once.
static Figures *find_overtaken(FigureList *list, NvidiaFigure figure, Text name) {
  enum { MOST_AT_ONCE = 256 };
  for (uint32_t i = list->count; i-- > 0 && list->count - i < MOST_AT_ONCE;) {
    Figures *waiting = list->items[i];
    if (waiting->source != FROM_PTXAS || waiting->values[NVIDIA_KERNEL] != 1 ||
        waiting->values[figure] != NO_ID || (name.length && !text_equal(name, waiting->name)))
      continue;
    for (; i < list->count; i++)
      list->items[i]->fault =
          "its lines are mixed with those of another run of ptxas; build with one job at a "
          "time, or with Ninja or make --output-sync";
    return waiting;
  }
  return NULL;
}

// The figures stand on lines without a name, so one that comes twice is another function's.
static Figures *function_lacking(Reader *reader, Figures *latest, NvidiaFigure figure) {
  if (latest && latest->values[figure] == NO_ID)
    return latest;
  Figures *overtaken = latest ? find_overtaken(reader->list, figure, (Text){0}) : NULL;
  return overtaken ? overtaken : start_function(reader, (Text){0}, (Text){0});
}

static void read_spills(Figures *figures, Text line) {
  figures->values[NVIDIA_SPILL_STORES] = registers_before(line, " bytes spill stores");
  figures->values[NVIDIA_SPILL_LOADS] = registers_before(line, " bytes spill loads");
}

static void add_to(uint32_t *sum, uint32_t more) {
  *sum = *sum == NO_ID || more == NO_ID ? NO_ID : *sum + more;
}

// A callee without a frame of its own lies in its kernel's section, and is reported straight after it.
static void settle_callee(Reader *reader, Figures *callee) {
  Figures *kernel = reader->kernel;
  if (kernel && !callee->values[NVIDIA_FRAME] && !callee->fault && LAST(*reader->list) == callee) {
    add_to(&kernel->values[NVIDIA_SPILL_STORES], callee->values[NVIDIA_SPILL_STORES]);
    add_to(&kernel->values[NVIDIA_SPILL_LOADS], callee->values[NVIDIA_SPILL_LOADS]);
    kernel->last_line = reader->position.line;
    reader->list->count--;
    return;
  }
  // ptxas leaves such a frame out of the kernel's, as it cannot tell how deep the calls go.
  if (kernel && callee->values[NVIDIA_FRAME] && kernel->values[NVIDIA_STACK] == NO_ID)
    kernel->values[NVIDIA_STACK_GROWS] = 1;
  reader->has_spilling_callee |= callee->values[NVIDIA_SPILL_STORES] != 0;
  if (kernel && callee->values[NVIDIA_SPILL_STORES])
    kernel->values[NVIDIA_UNSEEN_CALLS] = 1;
}

static void read_frame(Reader *reader, Text line) {
  Figures *figures = function_lacking(reader, reader->function, NVIDIA_FRAME);
  figures->values[NVIDIA_FRAME] = number_before(line, " bytes stack frame");
  figures->last_line = reader->position.line;
  read_spills(figures, line);
  if (figures->values[NVIDIA_KERNEL] == 0)
    settle_callee(reader, figures);
}

static void read_usage(Reader *reader, Text line) {
  // In a paste without its first line, a kernel has passed for a callee so far.
  bool is_unannounced = reader->function && reader->function == LAST(*reader->list) &&
                        (!reader->kernel || reader->kernel->values[NVIDIA_REGISTERS] != NO_ID);
  Figures *figures =
      function_lacking(reader, is_unannounced ? reader->function : reader->kernel, NVIDIA_REGISTERS);
  uint32_t *values = figures->values, shared = number_before(line, " bytes smem");
  values[NVIDIA_KERNEL] = 1;
  values[NVIDIA_REGISTERS] = number_before(line, " registers");
  values[NVIDIA_STACK] = number_before(line, " bytes cumulative stack size");
  values[NVIDIA_SHARED] = shared == NO_ID ? 0 : shared;
  figures->last_line = reader->position.line;
  reader->sees_whole_program |= values[NVIDIA_STACK] != NO_ID;
  reader->kernel = figures;
}

// Under -rdc nothing tells which kernels call a function.
static void finish_run(Reader *reader) {
  for (uint32_t i = reader->first; i < reader->list->count; i++)
    if (reader->has_spilling_callee && !reader->sees_whole_program &&
        reader->list->items[i]->values[NVIDIA_KERNEL] == 1)
      reader->list->items[i]->values[NVIDIA_UNSEEN_CALLS] = 1;
  reader->first = reader->list->count;
  reader->sees_whole_program = reader->has_spilling_callee = false;
}

static bool is_name_or_sign(char c) {
  return is_word_char(c) || c == '$';
}

static Text take_name(Text *text) {
  while (text->length && !is_name_or_sign(*text->start))
    take(text, 1);
  return take_while(text, is_name_or_sign);
}

static void read_line(Reader *reader, Text line) {
  Text rest = line;
  if (text_find(line, " bytes stack frame")) {
    read_frame(reader, line);
  } else if (eat_through(&rest, "Compiling entry function ")) {
    Text name = take_name(&rest);
    reader->kernel = start_function(reader, name, take_architecture(&rest));
    reader->kernel->values[NVIDIA_KERNEL] = 1;
  } else if (text_find(line, "ptxas") && eat_through(&rest, "Function properties for ")) {
    Text name = take_name(&rest);
    if (reader->kernel && text_equal(name, reader->kernel->name) &&
        reader->kernel->values[NVIDIA_FRAME] == NO_ID)
      reader->function = reader->kernel;
    else
      reader->function = find_overtaken(reader->list, NVIDIA_FRAME, name);
    if (!reader->function)
      start_function(reader, name, reader->kernel ? reader->kernel->target : (Text){0})
          ->values[NVIDIA_KERNEL] = 0;
  } else if (text_find(line, "Used ") && number_before(line, " registers") != NO_ID &&
             (text_find(line, "ptxas") || reader->function)) {
    read_usage(reader, line);
  } else if (eat_through(&rest, "spilled to local memory in function ")) {
    Text name = take_name(&rest);
    name_map_set(&reader->warned, name, reader->list->count);
    read_spills(new_figures(reader->arena, reader->list, FROM_PTXAS, name, (Text){0}, reader->position),
                line);
  } else if (text_find(line, " bytes gmem")) {
    finish_run(reader);
  }
}

void find_ptxas_reports(Arena *arena, Lines lines, FigureList *list) {
  if (!text_find(lines.source->text, "ptxas") && !text_find(lines.source->text, " bytes spill stores"))
    return;
  Reader reader = {arena, list, .warned = name_map(arena), .first = list->count};
  for (Line line; next_line(&lines, &line);) {
    Content content = line_content(&(Margin){0}, line.text);
    reader.position = position_in_line(lines.source, &line, line.text.start);
    if (!content.removed || text_starts_with(trim(line.text), "- "))
      read_line(&reader, line.text);
  }
  finish_run(&reader);
}
