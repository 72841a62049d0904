#include "read/sources/sources.h"

#include "read/sources/assignments.h"
#include "read/sources/triton_ir.h"
#include "support/map.h"
#include "support/scan.h"

typedef struct {
  FileRecord record;
  ARRAY(Text) lines;
  const Text *assigned; // For each line.
} SourceFile;

struct Sources {
  Arena *arena;
  const NuSession *session;
  Text input;
  bool has_records, has_triton_variables, has_debug_values; // Each is read when it is first needed.
  FileRecords records;
  TritonVariables triton_variables;
  DebugValues debug_values;
  NameMap by_name; // Into `files`.
  ARRAY(SourceFile) files;
};

Sources *sources_new(Arena *arena, const NuSession *session, Text input) {
  Sources *sources = NEW(arena, Sources);
  *sources = (Sources){.arena = arena, .session = session, .input = input, .by_name = name_map(arena)};
  return sources;
}

static Text ask_host(const Sources *sources, NuFile file) {
  const NuHost *host = arena_host(sources->arena);
  size_t length = host->read_file ? host->read_file(host->context, sources->session, &file, NULL, 0) : 0;
  if (length == 0 || length >= UINT32_MAX)
    return (Text){0};
  char *bytes = NEW_ARRAY(sources->arena, char, length + 1);
  host->read_file(host->context, sources->session, &file, bytes, length);
  return (Text){bytes, (uint32_t)length};
}

static const SourceFile *file_named(Sources *sources, Text name) {
  Arena *arena = sources->arena;
  Id known = name_map_get(&sources->by_name, name);
  if (known != NO_ID)
    return &sources->files.items[known];
  if (!sources->has_records)
    sources->records = read_file_records(arena, sources->input);
  sources->has_records = true;

  // The name may be a function's, which is freed before the session is.
  name = (Text){text_to_string(arena, name), name.length};
  SourceFile file = {record_of_file(sources->records, name)};
  Text code = {0};
  if (file.record.path.length)
    code = ask_host(sources, (NuFile){NU_SOURCE, text_to_string(arena, file.record.path),
                                      text_to_string(arena, file.record.md5)});
  for (Text rest = code; rest.length; eat_char(&rest, '\n')) {
    Text line = take_until(&rest, '\n');
    line.length -= last_char(line) == '\r';
    PUSH(arena, file.lines, trim(line));
  }
  file.assigned = find_assigned_names(arena, name, code, file.lines.count);
  name_map_set(&sources->by_name, name, sources->files.count);
  PUSH(arena, sources->files, file);
  return &LAST(sources->files);
}

FileRecord source_file_record(Sources *sources, Text file) {
  return file_named(sources, file)->record;
}

uint32_t source_line_count(Sources *sources, Text file) {
  return file_named(sources, file)->lines.count;
}

Text source_line_text(Sources *sources, SourceLocation location) {
  if (!location.line)
    return (Text){0};
  const SourceFile *file = file_named(sources, location.file);
  return location.line <= file->lines.count ? file->lines.items[location.line - 1] : (Text){0};
}

Variable source_variable(Sources *sources, SourceLocation location) {
  if (!sources->has_triton_variables)
    sources->triton_variables =
        read_triton_variables(sources->arena, ask_host(sources, (NuFile){NU_TRITON_IR, "", ""}));
  sources->has_triton_variables = true;
  Variable variable = triton_variable_at(&sources->triton_variables, location.file, location.line);
  if (variable.name.length || !source_line_text(sources, location).length)
    return variable;
  return (Variable){.name = file_named(sources, location.file)->assigned[location.line - 1],
                    .named_by = NAMED_BY_SOURCE};
}

DebugValues source_debug_values(Sources *sources) {
  if (!sources->has_debug_values)
    sources->debug_values = read_debug_values(sources->arena, sources->input);
  sources->has_debug_values = true;
  return sources->debug_values;
}
