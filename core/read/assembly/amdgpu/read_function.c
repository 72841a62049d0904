// Parses a function, completes what its text leaves unsaid, and hands the result to the builder.
#include "ir/builder.h"
#include "ir/limits.h"
#include "read/assembly/amdgpu/calls.h"
#include "read/assembly/amdgpu/clauses.h"
#include "read/assembly/amdgpu/control.h"
#include "read/assembly/amdgpu/launch_lds.h"
#include "read/assembly/amdgpu/losses.h"
#include "read/assembly/amdgpu/parse.h"
#include "read/assembly/amdgpu/threads.h"
#include "read/locations.h"
#include "target/amdgpu/machine.h"
#include "target/amdgpu/registers.h"

// A kernel is given the thread's id, and at most so many SGPRs of arguments and addresses.
enum { KERNEL_VGPRS = 1, KERNEL_SGPRS = 16 };

typedef struct {
  const Code *code;
  FunctionBuilder *builder;
  Locations locations;
  const CleanLine *location_line;
  SourceLocation location;
  bool is_kernel;
  UnitSet read_first;
  Id register_of[ANALYSED_UNITS];
  Id next_death;
} Emitter;

static bool holds_value_at_start(const Emitter *emitter, uint32_t unit) {
  if (emitter->builder->function->not_whole.reason || has_unit(&emitter->read_first, unit))
    return true;
  return emitter->is_kernel ? unit < KERNEL_VGPRS || unit - FIRST_SCALAR < KERNEL_SGPRS
                            : unit < ARGUMENT_VGPRS || unit >= FIRST_SCALAR;
}

static Text unit_name(Arena *arena, uint32_t unit) {
  return text_of(format_string(arena, "%c%u", "vas"[unit / FIRST_AGPR], unit % FIRST_AGPR));
}

static Id register_of(Emitter *emitter, uint32_t unit) {
  static const Bank BANKS[] = {AMDGPU_VGPR, AMDGPU_AGPR, AMDGPU_SGPR};
  FunctionBuilder *builder = emitter->builder;
  if (emitter->register_of[unit] == NO_ID) {
    Id id = builder_physical_register(builder, unit_name(builder->scratch, unit), BANKS[unit / FIRST_AGPR],
                                      BOTH_HALVES, 32);
    builder->function->registers.items[id].starts_empty = !holds_value_at_start(emitter, unit);
    emitter->register_of[unit] = id;
  }
  return emitter->register_of[unit];
}

// The line is `.loc FILE LINE COLUMN … ; file:line:column @[ caller ]`, or llvm-objdump's "; file:line".
static SourceLocation read_location(Emitter *emitter, const CleanLine *line) {
  AssemblyLine parts = split_assembly_line(line->text);
  SourceLocation location = location_in_comment(&emitter->locations, without_discriminator(parts.comment));
  return location.line
             ? location
             : location_of_loc(emitter->builder->arena, &emitter->code->body->listing->files, parts.rest);
}

static void emit_storage(Emitter *emitter, Storage storage) {
  FunctionBuilder *builder = emitter->builder;
  Slot slot = {.name = text_of("scratch")};
  if (storage.position == IN_LANE) {
    slot = (Slot){.storage = SLOT_IN_LANES, .reg = register_of(emitter, storage.base)};
    slot.name = builder->function->registers.items[slot.reg].name;
  } else if (storage.base) {
    slot.name = text_of(format_string(builder->scratch, "scratch@s%u", storage.base - FIRST_SCALAR));
  }
  int64_t offset =
      (int64_t)storage.offset + storage.wave_offset / (builder->function->wave_size == 32 ? 32 : 64);
  builder_access_slot(builder, builder_slot(builder, slot),
                      storage.is_known && offset >= 0 ? (uint32_t)offset : UNKNOWN_OFFSET, storage.size);
}

static void emit_statement(Emitter *emitter, Id id) {
  const Code *code = emitter->code;
  const Statement *statement = &code->statements.items[id];
  if (statement->location != emitter->location_line)
    emitter->location = read_location(emitter, statement->location);
  emitter->location_line = statement->location;
  Text rest = statement->text;
  builder_add_instruction(emitter->builder,
                          &(Instruction){.text = statement->text,
                                         .opcode = take_while(&rest, is_word_char),
                                         .position = position_in_clean_line(code->body->code, statement->line,
                                                                            statement->text.start),
                                         .source = emitter->location,
                                         .kinds = statement->kinds,
                                         .callee = statement->kinds & INSTRUCTION_CALL
                                                       ? code->targets.items[statement->target].name
                                                       : (Text){0}});
  const Mention *mentions = mentions_of(code, statement);
  for (uint32_t i = 0; i < statement->mention_count; i++) {
    Mention mention = mentions[i];
    if (mention.halves && mention.unit < ANALYSED_UNITS)
      builder_add_operand(emitter->builder,
                          (Operand){.lanes = mention.halves,
                                    .reg = register_of(emitter, mention.unit),
                                    .flags = mention.flags & ~(uint32_t)MENTION_POSSIBLE_RESULT,
                                    .text = {statement->text.start + mention.start, mention.length}});
  }
  for (; emitter->next_death < code->deaths.count; emitter->next_death++) {
    Death death = code->deaths.items[emitter->next_death];
    if (death.statement != id)
      break;
    builder_add_operand(emitter->builder, (Operand){.lanes = death.halves,
                                                    .reg = register_of(emitter, death.unit),
                                                    .flags = OPERAND_DEF | OPERAND_CLOBBER | OPERAND_IMPLICIT,
                                                    .text = {statement->text.start, 0}});
  }
  if (statement->storage.position)
    emit_storage(emitter, statement->storage);
}

static void emit_code(FunctionBuilder *builder, const Code *code, bool is_kernel) {
  Emitter emitter = {.code = code,
                     .builder = builder,
                     .locations = locations_start(builder, NULL),
                     .is_kernel = is_kernel,
                     .read_first = find_footprint(code).read_first};
  for (uint32_t unit = 0; unit < ANALYSED_UNITS; unit++)
    emitter.register_of[unit] = NO_ID;
  builder_reserve(builder, code->statements.count, code->mentions.count + code->deaths.count);
  for (Id id = 0; id < code->blocks.count; id++) {
    const CodeBlock *block = &code->blocks.items[id];
    builder_add_block(builder, block->name, (Text){0}, line_position(code, block->line));
    for (Id statement = block->first; statement < block->end; statement++)
      emit_statement(&emitter, statement);
    if (block->taken != NO_ID)
      builder_add_edge(builder, id, block->taken);
    if (block->next != NO_ID)
      builder_add_edge(builder, id, block->next);
  }
}

static uint32_t stated_wave_size(const Function *function) {
  const Property *size = function_property(function, ".wavefront_size");
  if (size && is_listed(size->value, "32 64"))
    return text_is(size->value, "32") ? 32 : 64;
  const Property *is_32 = function_property(function, ".amdhsa_wavefront_size32");
  return !is_32 ? 0 : text_is(is_32->value, "0") ? 64 : 32;
}

static bool ends_program(const Code *code) {
  for (Id i = 0; i < code->statements.count; i++)
    if (code->statements.items[i].action == ACTION_END)
      return true;
  return false;
}

static void describe_function(FunctionBuilder *builder, const Code *code, bool is_kernel) {
  const AssemblyBody *body = code->body;
  Function *function = builder->function;
  for (uint32_t i = 0; i < body->properties.count; i++) {
    Property property = body->properties.items[i];
    builder_add_property(builder, property.key, property.value, property.position);
  }
  if (is_kernel)
    builder_add_property(builder, text_of("calling-convention"), text_of("amdgpu_kernel"), body->position);
  else if (body->disassembled && !code->not_whole.reason)
    builder_add_property(builder, text_of("isEntryFunction"), text_of("false"), body->position);
  function->machine = &AMDGPU_MACHINE;
  function->target = text_of(AMDGPU_MACHINE.name);
  function->cpu = cpu_of(body);
  uint32_t stated = stated_wave_size(function);
  function->wave_size = stated ? stated : code->wave_size ? code->wave_size : body->hints->wave_size;
  function->marked_not_ssa = true;
  function->not_ssa = (Violation){"it is assembly", body->position};
  function->lost_lines = code->lost_lines;
  function->not_whole = code->not_whole;
}

static bool has_spill_code(const Code *code) {
  for (Id i = 0; i < code->statements.count; i++) {
    const Statement *statement = &code->statements.items[i];
    if (statement->storage.position == IN_SCRATCH && statement->storage.is_known)
      return true;
  }
  return false;
}

static uint32_t count_written_registers(const Code *code) {
  UnitSet written = find_footprint(code).written;
  uint32_t count = 0;
  for (uint32_t unit = 0; unit < ANALYSED_UNITS; unit++)
    count += has_unit(&written, unit);
  return count;
}

static bool is_within_limits(const Code *code) {
  uint64_t blocks = code->blocks.count;
  if (blocks > MOST_BLOCKS)
    diagnose(code->diagnostics, NU_ERROR, line_position(code, code->blocks.items[MOST_BLOCKS].line),
             "the function is beyond the limit of %u blocks", (unsigned)MOST_BLOCKS);
  else if (blocks * ANALYSED_UNITS > MOST_BLOCKS_TIMES_REGISTERS && has_spill_code(code) &&
           blocks * count_written_registers(code) > MOST_BLOCKS_TIMES_REGISTERS)
    diagnose(code->diagnostics, NU_ERROR, code->body->position,
             "the function uses scratch in %u blocks with %u registers, which is beyond the limit of %u for "
             "their product; its metadata alone gives its figures",
             code->blocks.count, count_written_registers(code), (unsigned)MOST_BLOCKS_TIMES_REGISTERS);
  else
    return true;
  return false;
}

static Function *read_code(Arena *arena, Code *code, Text name) {
  const AssemblyBody *body = code->body;
  if (!parse_code(code))
    return NULL;
  if (body->code.count && !body->named_by_label)
    code->not_whole = (Violation){"it is a fragment", body->position};
  cut_into_blocks(code, arena);
  if (!is_within_limits(code))
    return NULL;
  mark_spills_in_clauses(code);
  find_losses(code);
  complete_calls(code);
  follow_threads(code);

  Language language = !body->code.count    ? LANGUAGE_COUNTS
                      : body->disassembled ? LANGUAGE_DISASSEMBLY
                                           : LANGUAGE_ASSEMBLY;
  FunctionBuilder builder = builder_start(arena, code->arena, language, name, body->position);
  bool is_kernel = body->has_descriptor || body->has_metadata || ends_program(code);
  describe_function(&builder, code, is_kernel);
  emit_code(&builder, code, is_kernel);
  if (reaches_past_own_lds(code->arena, builder.function))
    builder_add_property(&builder, text_of("external-lds"), text_of("true"), body->position);
  return builder_finish(&builder);
}

Function *read_assembly(Arena *arena, const AssemblyBody *body, Text name, Diagnostics *diagnostics) {
  Code code = {.arena = arena_new(arena), .body = body, .diagnostics = diagnostics};
  Function *function = read_code(arena, &code, name);
  arena_free(code.arena);
  return function;
}
