#include "analysis/compare/log.h"

#include "support/progress.h"

Log open_log(Arena *arena, const Input *input, bool second) {
  Log log = {.input = input, .second = second, .names = name_map(arena)};
  Id *group_of = new_ids(arena, input->functions.count);
  for (Id i = 0; i < input->functions.count; i++) {
    Text name = input->functions.items[i].name;
    if (name_map_get(&log.names, name) == NO_ID)
      name_map_set(&log.names, name, log.names.entries.count);
    group_of[i] = name_map_get(&log.names, name);
  }
  log.dumps = group_by(arena, group_of, input->functions.count, log.names.entries.count);
  return log;
}

Ids dumps_of(const Log *log, Text name) {
  Id group = name_map_get(&log->names, name);
  return group == NO_ID ? (Ids){0} : group_members(log->dumps, group);
}

void pass_on_diagnostics(Diagnostics *to, const Log *log, const Diagnostics *from, NuSeverity worst) {
  for (uint32_t i = 0; i < from->list.count; i++) {
    const NuDiagnostic *item = &from->list.items[i];
    NuSeverity severity = MIN(item->severity, worst);
    NuDiagnostic *copy =
        log->second
            ? diagnose(to, severity, (Position){0}, "in the second text%s: %s",
                       item->line ? format_string(to->arena, ", at line %u", item->line) : "", item->message)
            : diagnose(to, severity, (Position){item->line, item->column}, "%s", item->message);
    copy->command = item->command ? text_to_string(to->arena, text_of(item->command)) : NULL;
  }
}

static Stage stage_of(Arena *arena, const Log *log, Id index, LoadedFunction *loaded) {
  const FunctionSource *source = log_source(log, index);
  return describe_stage(arena, loaded, source, index,
                        ids_lower_bound(dumps_of(log, source->name), index) + 1);
}

LoadedFunction *read_dump(Arena *arena, const Log *log, Id index, Stage *stage, Diagnostics *diagnostics) {
  LoadedFunction *loaded = load_function(arena, log_source(log, index), (ReadOptions){0});
  pass_on_diagnostics(diagnostics, log, &loaded->diagnostics, NU_ERROR);
  if (!loaded->function)
    return NULL;
  *stage = stage_of(arena, log, index, loaded);
  return loaded;
}

// A dump that is not whole would show a jump that no pass made. Where none is whole, all stay.
static void keep_comparable(Stages *stages, Diagnostics *diagnostics) {
  bool any_whole = false;
  for (uint32_t i = 0; i < stages->count; i++)
    any_whole |= !stages->items[i].not_whole;
  const Machine *machine = stages_machine(stages->items, stages->count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < stages->count; i++) {
    Stage stage = stages->items[i];
    const char *flaw = has_banks_of(&stage, machine) ? stage.not_whole : "it is for another machine";
    bool stays = !flaw || (!any_whole && flaw == stage.not_whole);
    if (flaw)
      diagnose(diagnostics, NU_WARNING, (Position){stage.source->first_line, 1},
               "dump %u of '%.*s' %s, since %s", stage.number, TEXT_ARGS(stage.source->name),
               stays ? "may show a false change" : "is left out", flaw);
    if (stays)
      stages->items[kept++] = stage;
  }
  stages->count = kept;
}

Stages read_history(Arena *arena, const Log *log, Ids dumps, Diagnostics *diagnostics) {
  Stages stages = {0};
  for (uint32_t i = 0; i < dumps.count; i++) {
    Id index = dumps.items[i];
    progress_to_function(arena, index, log->input->functions.count);
    LoadedFunction *loaded = load_function(arena, log_source(log, index), (ReadOptions){0});
    if (loaded->function)
      PUSH(arena, stages, stage_of(arena, log, index, loaded));
    else
      pass_on_diagnostics(diagnostics, log, &loaded->diagnostics, NU_WARNING);
    arena_free(loaded->arena);
  }
  if (stages.count)
    keep_comparable(&stages, diagnostics);
  else
    diagnose(diagnostics, NU_ERROR, (Position){0}, "no dump of '%.*s' could be read",
             TEXT_ARGS(log_source(log, dumps.items[0])->name));
  return stages;
}
