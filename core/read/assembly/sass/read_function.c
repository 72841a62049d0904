// Parses a function, completes what its text leaves unsaid, and hands the result to the builder.
#include "read/assembly/sass/read_function.h"

#include "ir/builder.h"
#include "ir/limits.h"
#include "read/assembly/sass/calls.h"
#include "read/assembly/sass/control.h"
#include "read/assembly/sass/frame.h"
#include "read/assembly/sass/parse.h"
#include "target/nvidia/architectures.h"
#include "target/nvidia/machine.h"

typedef struct {
  const SassCode *code;
  FunctionBuilder *builder;
  Id register_of[SASS_UNITS];
} Emitter;

static Text unit_name(Arena *arena, uint32_t unit) {
  return text_of(unit < FIRST_UNIFORM     ? format_string(arena, "R%u", unit)
                 : unit < FIRST_PREDICATE ? format_string(arena, "UR%u", unit - FIRST_UNIFORM)
                                          : format_string(arena, "P%u", unit - FIRST_PREDICATE));
}

static Id register_of(Emitter *emitter, uint32_t unit) {
  FunctionBuilder *builder = emitter->builder;
  if (emitter->register_of[unit] == NO_ID) {
    Bank bank = unit < FIRST_UNIFORM     ? NVIDIA_GPR
                : unit < FIRST_PREDICATE ? NVIDIA_UNIFORM
                                         : NVIDIA_PREDICATE;
    Id id = builder_physical_register(builder, unit_name(builder->scratch, unit), bank, first_lanes(2),
                                      bank == NVIDIA_PREDICATE ? 1 : 32);
    emitter->register_of[unit] = id;
  }
  return emitter->register_of[unit];
}

// Offsets mean the same only under one base. Spills and the program's own data are slots apart.
static void emit_access(Emitter *emitter, const SassStatement *statement) {
  FunctionBuilder *builder = emitter->builder;
  FrameAccess access = statement->access;
  bool is_known = access.offset >= 0 && (access.base == STACK_POINTER || access.use == SLOT_SPILL);
  const char *name = access.use == SLOT_SPILL ? "stack" : "local";
  if (access.use == SLOT_SPILL && access.base != STACK_POINTER && access.base != NO_ID)
    name =
        format_string(builder->scratch, "%s@%.*s", name, TEXT_ARGS(unit_name(builder->scratch, access.base)));
  if (access.use == SLOT_SPILL && access.offset < 0) {
    name = format_string(builder->scratch, "%s-%u", name, 0 - (uint32_t)access.offset);
    access.offset = 0;
    is_known = true;
  }
  builder_access_slot(builder, builder_slot(builder, (Slot){.name = text_of(name), .use = access.use}),
                      is_known ? (uint32_t)access.offset : UNKNOWN_OFFSET, access.size);
}

static void emit_statement(Emitter *emitter, const SassStatement *statement) {
  const SassCode *code = emitter->code;
  bool is_spill = statement->access.size && statement->access.use == SLOT_SPILL;
  uint32_t mark = !is_spill ? 0 : statement->action == SASS_STORES ? INSTRUCTION_SPILL : INSTRUCTION_RELOAD;
  builder_add_instruction(
      emitter->builder,
      &(Instruction){.text = statement->text,
                     .opcode = statement->opcode,
                     .position =
                         position_in_clean_line(code->body->lines, statement->line, statement->text.start),
                     .source = statement->location,
                     .kinds = statement->kinds | mark,
                     .callee = statement->kinds & INSTRUCTION_CALL ? statement->target.name : (Text){0}});
  const SassMention *mentions = sass_mentions(code, statement);
  for (uint32_t i = 0; i < statement->mention_count; i++)
    if (mentions[i].unit < FIRST_UNIFORM_PREDICATE)
      builder_add_operand(emitter->builder, (Operand){.reg = register_of(emitter, mentions[i].unit),
                                                      .flags = mentions[i].flags,
                                                      .text = mentions[i].text});
  if (statement->access.size)
    emit_access(emitter, statement);
  // Any pointer may reach the frame from here on.
  if (statement->takes_frame_address)
    builder_access_slot(emitter->builder, builder_slot(emitter->builder, (Slot){text_of("frame")}),
                        UNKNOWN_OFFSET, 0);
}

static void emit_code(FunctionBuilder *builder, const SassCode *code) {
  Emitter emitter = {code, builder};
  for (uint32_t unit = 0; unit < SASS_UNITS; unit++)
    emitter.register_of[unit] = NO_ID;
  builder_reserve(builder, code->statements.count, code->mentions.count);
  for (Id id = 0; id < code->blocks.count; id++) {
    const CodeBlock *block = &code->blocks.items[id];
    builder_add_block(builder, block->name, (Text){0}, sass_position(code, block->line));
    for (Id statement = block->first; statement < block->end; statement++)
      emit_statement(&emitter, &code->statements.items[statement]);
    if (block->taken != NO_ID)
      builder_add_edge(builder, id, block->taken);
    if (block->next != NO_ID)
      builder_add_edge(builder, id, block->next);
  }
  for (Id i = 0; i < code->table_edges.count; i++)
    builder_add_edge(builder, code->table_edges.items[i].from, code->table_edges.items[i].to);
}

static bool own_code_has(const SassCode *code, SassAction action) {
  for (Id id = 0; id < code->statements.count && !code->statements.items[id].routine; id++)
    if (code->statements.items[id].action == action)
      return true;
  return false;
}

static bool calls_outside(const SassCode *code) {
  for (Id id = 0; id < code->statements.count; id++)
    if (code->statements.items[id].kinds & INSTRUCTION_CALL)
      return true;
  return false;
}

static bool read_code(FunctionBuilder *builder, SassCode *code) {
  parse_sass(code);
  if (!code->statements.count) {
    diagnose(code->diagnostics, NU_ERROR, code->body->position,
             "no instruction of this function can be read");
    return false;
  }
  find_sass_blocks(code);
  if (code->blocks.count > MOST_BLOCKS) {
    diagnose(code->diagnostics, NU_ERROR, sass_position(code, code->blocks.items[MOST_BLOCKS].line),
             "the function is beyond the limit of %u blocks", (unsigned)MOST_BLOCKS);
    return false;
  }
  uint32_t *values = code->figures->values;
  if (values[NVIDIA_KERNEL] == NO_ID && !code->not_whole.reason)
    values[NVIDIA_KERNEL] = own_code_has(code, SASS_EXITS) || !own_code_has(code, SASS_RETURNS);
  values[NVIDIA_UNSEEN_CALLS] = calls_outside(code);
  complete_sass_calls(code);
  explain_frame(code);
  builder->function->lost_lines = code->lost_lines;
  builder->function->not_whole = code->not_whole;
  emit_code(builder, code);
  return true;
}

Function *read_sass_function(Arena *arena, Arena *scratch, Text name, const SassBody *body, Figures figures,
                             Diagnostics *diagnostics) {
  if (figures.fault) {
    diagnose(diagnostics, NU_ERROR, figures.position, "'%.*s' cannot be read: %s", TEXT_ARGS(name),
             figures.fault);
    return NULL;
  }
  FunctionBuilder builder = builder_start(arena, scratch, body ? LANGUAGE_DISASSEMBLY : LANGUAGE_COUNTS, name,
                                          body ? body->position : figures.position);
  Function *function = builder.function;
  function->machine = &NVIDIA_MACHINE;
  function->target = text_of(NVIDIA_MACHINE.name);
  function->cpu = figures.target;
  function->wave_size = WARP_SIZE;
  function->marked_not_ssa = true;
  function->not_ssa = (Violation){"it is assembly", function->position};
  if (body && !read_code(&builder, &(SassCode){scratch, arena, body, &figures, diagnostics}))
    return NULL;
  for (NvidiaFigure figure = 0; figure < NVIDIA_FIGURE_COUNT; figure++)
    if (figures.values[figure] != NO_ID)
      builder_add_property(&builder, text_of(NVIDIA_FIGURE_KEYS[figure]),
                           text_of(format_string(arena, "%u", figures.values[figure])), figures.position);
  return builder_finish(&builder);
}
