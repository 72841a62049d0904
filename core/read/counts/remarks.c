// A parallel build mixes the lines of its compilers. Each remark names the place of its kernel in the
// source, so it goes to the latest kernel at that place.
#include "read/counts/remarks.h"

#include "read/counts/kernel.h"
#include "read/counts/remark.h"

typedef struct Kernel {
  Text name, location;
  Position position;
  uint32_t last_line;
  Property figures[LABEL_COUNT];
  struct Kernel *earlier; // At the same location.
  Position mixed;         // Where its remarks cannot be told from another's, or line 0.
  bool marked;            // Its lines say that they are remarks.
  bool has_flags;         // Some of them end in the "[-Rpass…]" that Clang puts after each.
  Violation cut;
  Text cpu;
  Position first_removed; // By a diff.
} Kernel;

typedef struct {
  Search *search;
  ARRAY(Kernel *) kernels;
  NameMap latest_at; // By location, into `kernels`.
  Text cpu;
  bool several_cpus;
  Position first_removed;
} Collector;

// ":12:1". A prefix that differs from line to line may touch the file's name.
static Text without_file(Text location) {
  uint32_t start = location.length;
  for (int colons = 0; start && colons < 2;)
    colons += location.start[--start] == ':';
  take(&location, start);
  return location;
}

static Kernel *add_kernel(Collector *collector, Text location, Position position, Kernel *earlier) {
  Kernel *kernel = NEW(collector->search->arena, Kernel);
  *kernel = (Kernel){.location = location, .position = position, .earlier = earlier};
  name_map_set(&collector->latest_at, location, collector->kernels.count);
  name_map_set(&collector->latest_at, without_file(location), collector->kernels.count);
  PUSH(collector->search->arena, collector->kernels, kernel);
  return kernel;
}

static bool has(const Kernel *kernel, Label label) {
  return kernel->figures[label].value.length;
}

// A template has one place for all its instances, which two compilers may report at once. That shows
// when a figure comes twice for one kernel, and an earlier one still waits for it.
static Kernel *waiting_for(Kernel *latest, Label label, Position position) {
  enum { MOST_AT_ONCE = 256 };
  Kernel *waiting = latest->earlier;
  for (int i = 0; waiting && has(waiting, label); i++)
    waiting = i < MOST_AT_ONCE ? waiting->earlier : NULL;
  if (!waiting || !waiting->name.length)
    return NULL;
  for (Kernel *kernel = latest; kernel != waiting->earlier; kernel = kernel->earlier)
    kernel->mixed = kernel->mixed.line ? kernel->mixed : position;
  return waiting;
}

static Kernel *add_remark(Collector *collector, const Remark *remark, Position position, bool marked) {
  Id found = name_map_get(&collector->latest_at, remark->location);
  if (found == NO_ID)
    found = name_map_get(&collector->latest_at, without_file(remark->location));
  // People cut the locations off all lines but the first.
  if (found == NO_ID && !remark->location.length && collector->kernels.count)
    found = collector->kernels.count - 1;
  Kernel *latest = found < collector->kernels.count ? collector->kernels.items[found] : NULL,
         *kernel = latest;
  if (latest && remark->label != LABEL_NAME && has(latest, remark->label))
    kernel = waiting_for(latest, remark->label, position);
  if (!kernel || remark->label == LABEL_NAME)
    kernel = add_kernel(collector, remark->location, position, latest);
  if (remark->label == LABEL_NAME)
    kernel->name = remark->value;
  kernel->figures[remark->label] = (Property){remark->key, remark->value, position};
  kernel->last_line = position.line;
  kernel->marked |= marked;
  return kernel;
}

// `rest` follows the remark on its line, and `after` that line.
static bool may_lack_digits(const Kernel *kernel, const Remark *remark, Text rest, Lines after) {
  if (!kernel->marked || !is_digit(last_char(remark->value)) || text_is(remark->value, "0") || rest.length)
    return false;
  Line next;
  if (next_line(&after, &next))
    return !text_find(next.text, "remark") && text_find(next.text, "[-R")
               ? is_digit(first_char(next.text))
               : kernel->has_flags || (!text_has(next.text, ':') && is_digit(first_char(next.text)));
  return kernel->has_flags || (after.end[-1] != '\n' && remark->label != LABEL_LDS);
}

// Remarks do not name their processor. The log's command lines may, unless the build is for several.
static void note_cpus(Collector *collector, Text line) {
  for (Text cpu; (cpu = take_gpu_name(&line)).length;) {
    collector->several_cpus |= collector->cpu.length && !text_equal(cpu, collector->cpu);
    collector->cpu = cpu;
  }
}

static void collect_line(Collector *collector, const Line *line, Lines after) {
  const Source *source = collector->search->source;
  Text text = line->text;
  Remark remark;
  Line next;
  if (text_find(text, "- String:")) {
    if (next_line(&after, &next) && read_recorded_remark(text, next.text, &remark))
      add_remark(collector, &remark, position_in_line(source, line, remark.key.start), true);
    return;
  }
  if (!take_remark(&text, &remark))
    return;
  if (line_content(&(Margin){.reads_removed = reads_discarded(collector->search)}, line->text).removed &&
      !text_starts_with(trim(line->text), "- ")) {
    if (!collector->first_removed.line)
      collector->first_removed = position_in_line(source, line, line->text.start);
    return;
  }
  bool marked = text_find(line->text, "remark") || text_find(line->text, "-Rpass");
  do {
    Position position = position_in_line(source, line, remark.key.start);
    Kernel *kernel = add_remark(collector, &remark, position, marked);
    if (may_lack_digits(kernel, &remark, text, after)) {
      kernel->figures[remark.label].value = (Text){0};
      note_violation(&kernel->cut, "a figure of its remarks is cut off", position);
    }
    kernel->has_flags |= text_starts_with(text, " [-R");
  } while (take_remark(&text, &remark));
}

// The scheduler's log has "VGPRs: 5" too, and a sentence may.
static bool is_credible(const Kernel *kernel, Reading reading) {
  uint32_t count = 0, telling = 0;
  for (Label label = LABEL_SGPRS; label < LABEL_COUNT; label++) {
    count += has(kernel, label);
    telling += has(kernel, label) && label >= LABEL_SCRATCH;
  }
  if (kernel->marked)
    return count || kernel->name.length || kernel->mixed.line;
  return reading >= WITH_BARE_INSTRUCTIONS && (kernel->name.length ? count : telling && count > 1);
}

// A compiler prints all of a kernel's figures. Where it has no scratch, its count of spills adds nothing.
static bool lacks_remarks(const Kernel *kernel) {
  return kernel->marked && !has(kernel, LABEL_VGPR_SPILLS) &&
         !text_is(kernel->figures[LABEL_SCRATCH].value, "0");
}

static void find_remarks(Search *search) {
  Collector collector = {search, .latest_at = name_map(search->arena)};
  Lines all = search->lines;
  for (Line line; next_line(&search->lines, &line);) {
    note_cpus(&collector, line.text);
    collect_line(&collector, &line, search->lines);
  }
  // The rest of a build's log is no code, and needs no word.
  claim(search, all, &(Margin){0}, (Text){0});
  for (uint32_t i = 0; i < collector.kernels.count; i++) {
    Kernel *kernel = collector.kernels.items[i];
    kernel->cpu = collector.several_cpus ? (Text){0} : collector.cpu;
    kernel->first_removed = collector.first_removed;
    if (lacks_remarks(kernel))
      note_violation(&kernel->cut, "its remarks are cut off", (Position){kernel->last_line, 1});
    if (is_credible(kernel, search->reading))
      add_function(search,
                   (FunctionSource){
                       kernel->name, {0}, kernel->position.line, kernel->last_line, NO_ID, .body = kernel},
                   false);
  }
}

static Function *read_kernel(Arena *arena, Arena *scratch, const FunctionSource *source, ReadOptions options,
                             LeftOut *left_out, Diagnostics *diagnostics) {
  (void)options;
  const Kernel *kernel = source->body;
  if (kernel->mixed.line) {
    diagnose(
        diagnostics, NU_ERROR, kernel->mixed,
        "the remarks of '%.*s' are mixed with another kernel's from the same place in the source; build with "
        "one job at a time, or with Ninja or make --output-sync",
        TEXT_ARGS(source->name));
    return NULL;
  }
  left_out->first_removed = kernel->first_removed;
  FunctionBuilder builder = start_counted_kernel(arena, scratch, source->name, kernel->position, kernel->cpu);
  builder.function->not_whole = kernel->cut;
  if (kernel->cut.reason)
    diagnose(diagnostics, NU_WARNING, kernel->cut.position, "'%.*s' is not whole: %s",
             TEXT_ARGS(source->name), kernel->cut.reason);
  for (Label label = LABEL_SGPRS; label < LABEL_COUNT; label++)
    if (has(kernel, label))
      builder_add_property(&builder, kernel->figures[label].key, kernel->figures[label].value,
                           kernel->figures[label].position);
  // LLVM gives this figure for kernels alone.
  if (has(kernel, LABEL_LDS))
    builder_add_property(&builder, text_of("calling-convention"), text_of("amdgpu_kernel"), kernel->position);
  return builder_finish(&builder);
}

const InputLanguage REMARKS_LANGUAGE = {find_remarks, .read = read_kernel};
