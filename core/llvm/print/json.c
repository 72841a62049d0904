// FileCheck tests match this line by line, and its keys repeat, so the lines are written directly;
// cJSON escapes the strings.
#include "llvm/print/json.h"

#include "support/bytes.h"
#include "support/escape.h"
#include "support/print_json.h"
#include "support/progress.h"
#include "support/scan.h"
#include "llvm/model/furthest.h"
#include "llvm/print/instruction.h"

typedef struct {
  Buffer *out;
  Buffer unquoted;
  const Function *function;
  Sweep *sweep;
  FurthestFinder furthest;
  LlvmPrinter *printer;
  LlvmJsonOptions options;
  bool after_item; // Of the innermost open object or list.
  uint32_t depth;
} Writer;

static void put_line_break(Writer *writer) {
  static const char indented[] = "\n            ";
  put_text(writer->out, (Text){indented, 1 + 2 * writer->depth});
}

static void start_item(Writer *writer) {
  if (writer->after_item)
    put_char(writer->out, ',');
  put_line_break(writer);
  writer->after_item = true;
}

// Inline, so that the length of a literal key is known when compiling.
static inline __attribute__((always_inline)) void put_key(Writer *writer, const char *key) {
  start_item(writer);
  put_char(writer->out, '"');
  put(writer->out, key);
  put(writer->out, "\": ");
}

static void open_with(Writer *writer, char bracket) {
  put_char(writer->out, bracket);
  writer->depth++;
  writer->after_item = false;
}

static void close_with(Writer *writer, char bracket) {
  writer->depth--;
  if (writer->after_item)
    put_line_break(writer);
  put_char(writer->out, bracket);
  writer->after_item = true;
}

static bool has_nothing_to_escape(Text text) {
  for (; text.length >= sizeof(Bytes); take(&text, sizeof(Bytes))) {
    Bytes bytes = load_bytes(text.start);
    if (has_any((bytes < ' ') | (bytes == '"') | (bytes == '\\')))
      return false;
  }
  for (uint32_t i = 0; i < text.length; i++)
    if (text.start[i] < ' ' || text.start[i] == '"' || text.start[i] == '\\')
      return false;
  return true;
}

static void put_quoted(Writer *writer) {
  if (has_nothing_to_escape(buffer_text(&writer->unquoted))) {
    put_char(writer->out, '"');
    put_text(writer->out, buffer_text(&writer->unquoted));
    put_char(writer->out, '"');
  } else {
    put_json_string(writer->out, escaped_string(writer->unquoted.arena, buffer_text(&writer->unquoted)));
  }
  writer->unquoted.length = 0;
}

static void put_quoted_key(Writer *writer) {
  start_item(writer);
  put_quoted(writer);
  put(writer->out, ": ");
}

static void put_llvm_distance(Writer *writer, int64_t distance) {
  if (distance == LLVM_INF)
    put(writer->out, "\"<unreachable>\"");
  else
    put_integer(writer->out, distance);
}

// The names of registers and subregisters have nothing to escape.
static void put_use_name(Writer *writer, const Entry *entry, bool with_subregister) {
  const Operand *use = &writer->function->operands.items[entry->use];
  put_char(writer->out, '"');
  put_llvm_register(writer->out, writer->printer, use->reg);
  if (with_subregister && use->subregister.length) {
    put_char(writer->out, ':');
    put_text(writer->out, use->subregister);
  }
  put_char(writer->out, '"');
}

static void put_entry(Writer *writer, const Entry *entry) {
  start_item(writer);
  put_use_name(writer, entry, true);
  put(writer->out, ": ");
  put_llvm_distance(writer, entry_distance(writer->sweep, entry));
}

static bool repeats_a_use(const Held *held, uint32_t slot) {
  for (uint32_t i = 0; i < slot; i++)
    if (held->slots.items[i].use == held->slots.items[slot].use)
      return true;
  return held->main.use == held->slots.items[slot].use;
}

static void put_distances(Writer *writer) {
  const Sweep *sweep = writer->sweep;
  put_key(writer, "distances");
  open_with(writer, '{');
  for (uint32_t i = 0; i < sweep->listed.count; i++) {
    const Held *held = &sweep->held[sweep->listed.items[i]];
    put_entry(writer, &held->main);
    for (uint32_t slot = 0; slot < held->slots.count; slot++)
      if (!repeats_a_use(held, slot))
        put_entry(writer, &held->slots.items[slot]);
  }
  close_with(writer, '}');
}

static void put_furthest(Writer *writer, const Entry *entry, bool with_subregister) {
  open_with(writer, '{');
  if (entry) {
    put_key(writer, "register");
    put_use_name(writer, entry, with_subregister);
    if (writer->options.verbose) {
      put_key(writer, "use");
      put_llvm_operand(&writer->unquoted, writer->printer, entry->use);
      put_quoted(writer);
      put_key(writer, "use-mi");
      put_llvm_instruction(&writer->unquoted, writer->printer,
                           writer->function->operands.items[entry->use].instruction);
      put_quoted(writer);
    }
    put_key(writer, "distance");
    put_llvm_distance(writer, entry_distance(writer->sweep, entry));
  }
  close_with(writer, '}');
}

static void put_row(Writer *writer, Id instruction) {
  Sweep *sweep = writer->sweep;
  sweep_to(sweep, instruction);
  start_item(writer);
  open_with(writer, '{');
  put_key(writer, "instr");
  put_llvm_instruction(&writer->unquoted, writer->printer, instruction);
  put_quoted(writer);
  if (writer->options.verbose) {
    put_key(writer, "id");
    put_integer(writer->out, sweep->id);
    put_key(writer, "head-len");
    put_integer(writer->out, head_length(&sweep->graph, instruction));
    put_key(writer, "tail-len");
    put_integer(writer->out, tail_length(&sweep->graph, instruction));
    put_distances(writer);
  }
  put_key(writer, "furthest");
  put_furthest(writer, furthest_register(&writer->furthest), false);
  put_key(writer, "furthest-subreg");
  put_furthest(writer, furthest_part(&writer->furthest), true);
  close_with(writer, '}');
  if (writer->options.after_row)
    writer->options.after_row(writer->options.context);
}

static void put_blocks(Writer *writer) {
  const Function *function = writer->function;
  put_key(writer, "furthest-distances");
  open_with(writer, '{');
  for (Id id = 0; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    put(&writer->unquoted, "bb.");
    put_integer(&writer->unquoted, id);
    put_text(&writer->unquoted, block->label);
    put_quoted_key(writer);
    open_with(writer, '[');
    for (Id instruction = block->first_instruction; instruction < block_end(block); instruction++) {
      if (!function->instructions.items[instruction].bundled)
        put_row(writer, instruction);
      progress_to(writer->sweep->arena, PHASE_WRITING, instruction, function->instructions.count);
    }
    close_with(writer, ']');
  }
  close_with(writer, '}');
}

static bool is_listed_def(const Function *function, const Operand *operand) {
  return operand->flags & OPERAND_DEF && !function->registers.items[operand->reg].physical &&
         !function->instructions.items[operand->instruction].bundled;
}

static void put_def_distances(Writer *writer) {
  const Function *function = writer->function;
  ClosestFinder *finder = writer->sweep->finder;
  put_key(writer, "distance-from-def-to-closest-use");
  open_with(writer, '{');
  for (Id id = 0; id < function->operands.count; id++) {
    const Operand *def = &function->operands.items[id];
    if (!is_listed_def(function, def))
      continue;
    find_closest(finder, def->instruction, def->reg, def->lanes);
    put_llvm_register(&writer->unquoted, writer->printer, def->reg);
    put_quoted_key(writer);
    put_llvm_distance(writer, finder->main.distance);
  }
  close_with(writer, '}');
}

static void put_metrics(Writer *writer) {
  put_key(writer, "metrics");
  open_with(writer, '{');
  put_key(writer, "distance-cache");
  open_with(writer, '{');
  put_key(writer, "hits");
  put_integer(writer->out, (int64_t)writer->sweep->reused_count);
  put_key(writer, "misses");
  put_integer(writer->out, (int64_t)writer->sweep->computed_count);
  close_with(writer, '}');
  close_with(writer, '}');
}

static bool *find_dead_defs(Arena *arena, const Function *function, const Rows *rows) {
  bool *dead = NEW_ARRAY(arena, bool, function->operands.count);
  bool *live_after = NEW_ARRAY(arena, bool, function->registers.count);
  for (Id id = 0; id < rows->accesses.count; id++)
    if (rows->accesses.items[id].written && rows->accesses.items[id].live_after)
      live_after[rows->accesses.items[id].reg] = true;
  for (Id id = 0; id < function->operands.count; id++)
    dead[id] =
        (function->operands.items[id].flags & OPERAND_DEF) && !live_after[function->operands.items[id].reg];
  return dead;
}

bool put_llvm_json(Buffer *out, const Flow *flow, LlvmJsonOptions options, Diagnostics *diagnostics) {
  static const char *const clock_names[] = {
      [NU_CLOCK_WALL] = "wall", [NU_CLOCK_USER] = "user", [NU_CLOCK_SYSTEM] = "sys"};
  const NuHost *host = arena_host(out->arena);
  double started[COUNT_OF(clock_names)];
  for (NuClock clock = 0; clock < COUNT_OF(clock_names); clock++)
    started[clock] = host->seconds(host->context, clock);

  Arena *arena = arena_new(out->arena);
  Sweep *sweep = sweep_new(arena, flow, options.switches);
  const bool *dead_defs = find_dead_defs(arena, flow->function, sweep->tracker.rows);
  Writer writer = {.out = out,
                   .unquoted = {.arena = arena},
                   .function = flow->function,
                   .sweep = sweep,
                   .furthest = {.sweep = sweep},
                   .printer = llvm_printer_new(arena, flow->function, dead_defs),
                   .options = options};
  open_with(&writer, '{');
  put_key(&writer, "next-use-analysis");
  open_with(&writer, '{');
  put_blocks(&writer);
  if (options.verbose || options.def_to_use)
    put_def_distances(&writer);
  if (options.verbose) {
    // LLVM lists its cache of paths here. We keep none.
    put_key(&writer, "paths");
    put(out, "[]");
  }
  if (options.switches.reuse)
    put_metrics(&writer);
  close_with(&writer, '}');
  for (NuClock clock = 0; clock < COUNT_OF(clock_names); clock++)
    put_format(out, ",\n\t\"time.amdgpu-next-use-analysis-json.json.%s\": %.16e", clock_names[clock],
               host->seconds(host->context, clock) - started[clock]);
  put(out, "\n}");

  bool llvm_answers = diagnose_sweep(sweep, diagnostics);
  arena_free(arena);
  return llvm_answers;
}

bool llvm_gives_answer(Arena *arena, const Flow *flow, LlvmSwitches switches, Diagnostics *diagnostics) {
  const Function *function = flow->function;
  Sweep *sweep = sweep_new(arena, flow, switches);
  sweep_function(sweep);
  for (Id id = 0; id < function->operands.count; id++) {
    const Operand *def = &function->operands.items[id];
    if (is_listed_def(function, def))
      find_closest(sweep->finder, def->instruction, def->reg, def->lanes);
  }
  return diagnose_sweep(sweep, diagnostics);
}
