#include "read/mir/read_mir.h"

#include "read/mir/choose_machine.h"
#include "read/mir/code.h"
#include "read/mir/edges.h"
#include "read/mir/effects.h"
#include "read/mir/keys.h"
#include "read/mir/losses.h"
#include "read/mir/module_properties.h"
#include "read/mir/problems.h"
#include "read/mir/registers.h"

static void judge_form(Reader *reader) {
  const MirBody *body = reader->body;
  if (body->form == FORM_BARE) {
    mark_partial(reader, body->position, "it is a fragment");
    report(reader, NOTE_FRAGMENT, body->position,
           "there is no function around this code, so it is read as a fragment that starts here");
  } else if (body->form == FORM_DUMP && !body->closed) {
    mark_partial(reader, body->position, "its end is cut off");
    report(reader, WARNING_CUT, body->position,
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
  if (reader->body->module)
    add_module_properties(&reader->builder, reader->body->module);
  if (reader->body->hints->mattr.length)
    builder_add_property(&reader->builder, text_of("mattr"), reader->body->hints->mattr,
                         reader->body->position);
  if (reader->body->form == FORM_YAML)
    read_keys(reader);
  read_code(reader);
  if (reader->refused)
    return false;
  if (reader->function->blocks.count == 0) {
    report(reader, FAULT_STRUCTURE, reader->body->position, "this function has no blocks");
    return diagnose_problems(reader);
  }
  choose_machine(reader, options);
  connect_blocks(reader);
  settle_registers(reader);
  complete_instructions(reader);
  judge_properties(reader);
  find_mir_losses(reader);
  return diagnose_problems(reader);
}

Function *read_mir(Arena *arena, const MirBody *body, ReadOptions options, Diagnostics *diagnostics) {
  Arena *scratch = arena_new(arena);
  Reader reader = {.arena = arena,
                   .scratch = scratch,
                   .body = body,
                   .builder = builder_start(arena, scratch, LANGUAGE_MIR, body->name, body->position),
                   .details = NEW(arena, MirDetails),
                   .diagnostics = diagnostics,
                   .from_dump = body->form == FORM_DUMP,
                   .symbol_by_number = {.large = {.arena = scratch}},
                   .block_by_number = {.large = {.arena = scratch}},
                   .symbol_by_name = name_map(scratch),
                   .physical_parts = {.arena = scratch}};
  reader.details->module = body->module;
  reader.function = reader.builder.function;
  reader.function->pass = body->pass;
  reader.function->language_details = reader.details;
  Function *function = read_stages(&reader, options) ? builder_finish(&reader.builder) : NULL;
  arena_free(scratch);
  return function;
}
