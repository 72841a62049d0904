// From a region of the text to a function, stage by stage.
#include "read/mir/reader.h"

static void judge_form(Reader *reader) {
  const FunctionBody *body = reader->body;
  if (body->form == FORM_BARE) {
    mark_partial(reader, body->place, "it is a fragment");
    report(reader, NOTE_FRAGMENT, body->place,
           "there is no function around this code, so it is read as a fragment that starts here");
  } else if (body->form == FORM_DUMP && !body->closed) {
    mark_partial(reader, body->place, "its end is cut off");
    report(reader, WARNING_CUT, body->place,
           "this dump has no '# End machine code' line, so its end may be missing");
  }
}

// This property is what YAML prints as `isSSA`.
static void judge_properties(Reader *reader) {
  Text properties = reader->body->properties;
  if (properties.length && (!text_find(properties, "SSA") || text_find(properties, "Post SSA")))
    reader->function->marked_not_ssa = true;
}

static bool read_stages(Reader *reader, ReadOptions options) {
  judge_form(reader);
  if (reader->body->form == FORM_YAML)
    read_keys(reader);
  read_code(reader);
  if (reader->refused)
    return false;
  if (reader->function->blocks.count == 0) {
    report(reader, FAULT_STRUCTURE, reader->body->place, "this function has no blocks");
    return diagnose_problems(reader);
  }
  choose_machine(reader, options);
  connect_blocks(reader);
  settle_registers(reader);

  judge_properties(reader);
  return diagnose_problems(reader);
}

Function *read_function(Arena *arena, const FunctionSource *source, ReadOptions options,
                        Diagnostics *diagnostics) {
  Function *function = NEW(arena, Function);
  *function = (Function){.name = source->name,
                         .pass = source->pass,
                         .machine = unknown_machine(),
                         .place = source->body->place,
                         .module = source->body->module};
  Arena *scratch = arena_new(arena);
  Reader reader = {.arena = arena,
                   .scratch = scratch,
                   .body = source->body,
                   .function = function,
                   .diagnostics = diagnostics,
                   .from_dump = source->body->form == FORM_DUMP,
                   .symbol_by_number = {.large = {.arena = scratch}},
                   .block_by_number = {.large = {.arena = scratch}},
                   .symbol_by_name = name_map(scratch)};
  bool read = read_stages(&reader, options);
  arena_free(scratch);
  return read ? function : NULL;
}
