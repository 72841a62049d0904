#include "read/counts/profile.h"

#include "read/counts/kernel.h"
#include "read/yaml_events.h"
#include "support/buffer.h"

enum { NAME, VGPRS, AGPRS, SGPRS, SCRATCH, LDS, WAVE_SIZE, FIELD_COUNT };

// The keys are those of the compiler's remarks, which also count VGPRs and AGPRs apart.
static const struct {
  const char *headings, *key;
} FIELDS[FIELD_COUNT] = {
    [NAME] = {"Kernel_Name KernelName"},
    [VGPRS] = {"VGPR_Count Arch_VGPR arch_vgpr vgpr", "VGPRs"},
    [AGPRS] = {"Accum_VGPR_Count Accum_VGPR accum_vgpr", "AGPRs"},
    [SGPRS] = {"SGPR_Count SGPR sgpr", "SGPRs"},
    [SCRATCH] = {"Scratch_Size Scratch_Per_Workitem Private_Segment_Size scr", "ScratchSize [bytes/lane]"},
    [LDS] = {"LDS_Block_Size LDS_Per_Workgroup Group_Segment_Size lds", "LDS Size [bytes/block]"},
    [WAVE_SIZE] = {"Wave_Size wave_size"},
};

typedef ARRAY(Text) Cells;

typedef struct {
  Text values[FIELD_COUNT];
  Position position;
  const char *fault; // Why the row cannot be read, or NULL.
} Dispatch;

typedef struct {
  Search *search;
  Id column_of[FIELD_COUNT];
  uint32_t column_count; // 0 until the headings have been seen.
  NameMap seen;          // The kernels so far, each with its figures.
} Table;

// rocprof quotes each name and leaves no cell empty, so in brackets a row is a sequence that libyaml reads.
static Cells split_row(Arena *arena, Text line) {
  line.length -= last_char(line) == ',';
  Yaml *yaml = yaml_new(arena, text_of(format_string(arena, "[%.*s]", TEXT_ARGS(line))));
  Cells cells = {0};
  while (yaml_next(yaml))
    if (yaml->event.type == YAML_SCALAR_EVENT)
      PUSH(arena, cells, text_of(text_to_string(arena, yaml_text(yaml))));
  return yaml->parser.error ? (Cells){0} : cells;
}

static bool read_headings(Table *table, Text line) {
  if (!text_has(line, ',') || !(text_find(line, "Kernel_Name") || text_find(line, "KernelName")))
    return false;
  Cells cells = split_row(table->search->scratch, line);
  for (uint32_t field = 0; field < FIELD_COUNT; field++) {
    table->column_of[field] = NO_ID;
    for (Id column = 0; column < cells.count; column++)
      if (is_listed(cells.items[column], FIELDS[field].headings))
        table->column_of[field] = column;
  }
  bool has_figures = table->column_of[VGPRS] != NO_ID || table->column_of[SCRATCH] != NO_ID;
  table->column_count = table->column_of[NAME] != NO_ID && has_figures ? cells.count : 0;
  return true;
}

static bool is_number(Text text) {
  return take_while(&text, is_digit).length && !text.length;
}

static void read_row(Table *table, const Line *line, Text text) {
  Search *search = table->search;
  Cells cells = split_row(search->scratch, text);
  Dispatch row = {.position = position_in_line(search->source, line, text.start)};
  if (cells.count != table->column_count)
    row.fault = "it does not have a cell for each heading";
  Buffer identity = {.arena = search->scratch};
  for (uint32_t field = 0; field < FIELD_COUNT && !row.fault; field++) {
    if (table->column_of[field] == NO_ID)
      continue;
    row.values[field] = cells.items[table->column_of[field]];
    if (field != NAME && !is_number(row.values[field]))
      row.fault = "one of its counts is no whole number";
    put_format(&identity, "%.*s\n", TEXT_ARGS(row.values[field]));
  }
  if (row.fault)
    put(&identity, row.fault);
  if (name_map_get(&table->seen, buffer_text(&identity)) != NO_ID)
    return;
  name_map_set(&table->seen, text_of(text_to_string(search->arena, buffer_text(&identity))), 0);

  Dispatch *kept = NEW(search->arena, Dispatch);
  *kept = row;
  for (uint32_t field = 0; field < FIELD_COUNT; field++)
    kept->values[field] = text_of(text_to_string(search->arena, row.values[field]));
  Text name = kept->values[NAME];
  name.length -= text_ends_with(name, " [clone .kd]") ? strlen(" [clone .kd]")
                 : text_ends_with(name, ".kd")        ? strlen(".kd")
                                                      : 0;
  add_function(search, (FunctionSource){name, {0}, line->number, line->number, NO_ID, .body = kept}, false);
}

static void find_dispatches(Search *search) {
  Table table = {search, .seen = name_map(search->arena)};
  Lines all = search->lines;
  for (Line line; search->reading == WITH_BLOCKS && next_line(&search->lines, &line);) {
    Text text = trim(line.text);
    arena_clear(search->scratch);
    if (!read_headings(&table, text) && table.column_count && text_has(text, ',') && *text.start != ',')
      read_row(&table, &line, text);
  }
  claim(search, all, &(Margin){0}, (Text){0});
}

static Function *read_dispatch(Arena *arena, Arena *scratch, const FunctionSource *source,
                               ReadOptions options, LeftOut *left_out, Diagnostics *diagnostics) {
  (void)options;
  (void)left_out;
  const Dispatch *row = source->body;
  if (row->fault) {
    diagnose(diagnostics, NU_ERROR, row->position,
             "this row of rocprof's table cannot be read, since %s; give the file as rocprof wrote it",
             row->fault);
    return NULL;
  }
  FunctionBuilder builder =
      start_counted_kernel(arena, scratch, source->name, row->position, source->search->hints->cpu);
  for (uint32_t field = 0; field < FIELD_COUNT; field++)
    if (FIELDS[field].key && row->values[field].length)
      builder_add_property(&builder, text_of(FIELDS[field].key), row->values[field], row->position);
  builder_add_property(&builder, text_of("calling-convention"), text_of("amdgpu_kernel"), row->position);
  if (is_listed(row->values[WAVE_SIZE], "32 64"))
    builder.function->wave_size = text_is(row->values[WAVE_SIZE], "32") ? 32 : 64;
  return builder_finish(&builder);
}

const InputLanguage PROFILE_LANGUAGE = {find_dispatches, .read = read_dispatch};
