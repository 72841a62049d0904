#include "analysis/spills/spills.h"

#include "analysis/spills/agpr_spills.h"
#include "analysis/user_source.h"
#include "support/map.h"

#include <stdlib.h>

typedef struct {
  Arena *arena, *scratch;
  RealSpills *spills;
  const Function *function; // With the cells.
  const bool *is_unused;
  NumberMap value_by_maker; // By the kind of spill, and the instruction or the holder that it comes from.
  NumberMap sized;          // The origins that count in a value's size already, by the kind of spill.
  bool has_doubtful;
} Collector;

static bool is_return(const Flow *flow, const Instruction *instruction) {
  const Block *block = &flow->function->blocks.items[instruction->block];
  return block->successors.count == 0 && !(instruction->kinds & INSTRUCTION_CALL) &&
         instruction ==
             &flow->function->instructions.items[block->first_instruction + block->instruction_count - 1];
}

// For each register, whether what it brings is never used, but to be moved or returned.
static bool *find_unused(Arena *arena, const RealSpills *spills) {
  const Tracing *tracing = spills->tracing;
  const Flow *flow = spills->holders.flow;
  const Function *function = flow->function;
  bool *is_unused = NEW_ARRAY(arena, bool, function->registers.count);
  // A kernel has no caller, though it may spill a pair of which it uses one half.
  const Property *convention = function_property(function, "calling-convention");
  const char *of_kernels = spill_signs(function->machine).kernel_convention;
  if (function->not_whole.reason || (convention && of_kernels && text_is(convention->value, of_kernels)))
    return is_unused;
  for (Id reg = 0; reg < spills->holders.first_cell; reg++)
    is_unused[reg] = !tracing->meets_other[reg];
  for (Id i = 0; i < function->operands.count; i++) {
    const Operand *operand = &function->operands.items[i];
    const Instruction *instruction = &function->instructions.items[operand->instruction];
    Id value = tracing->of_operand[i];
    if (operand->flags & OPERAND_DEF || value < tracing->first_outside || value >= tracing->first_merge)
      continue;
    // Writing one of its lanes is no use of a register either.
    if (!(instruction->kinds & INSTRUCTION_COPY) && !is_return(flow, instruction))
      is_unused[value - tracing->first_outside] = false;
  }
  // An SGPR's value that goes on in a VGPR is used.
  for (Id id = 0; id < function->instructions.count; id++)
    for (Moved moved = moved_by(function, &function->instructions.items[id]); next_moved(&moved);) {
      Id from = tracing->of_operand[moved.from - function->operands.items];
      if (from != tracing->of_operand[moved.to - function->operands.items] &&
          from >= tracing->first_outside && from < tracing->first_merge)
        is_unused[from - tracing->first_outside] = false;
    }
  return is_unused;
}

bool is_callers_value(const RealSpills *spills, Id value) {
  const Tracing *tracing = spills->tracing;
  return value >= tracing->first_outside && value < tracing->first_merge &&
         spills->is_saved[value - tracing->first_outside];
}

SourceLocation made_source(const RealSpills *spills, Id made_row) {
  if (made_row == NO_ID)
    return (SourceLocation){0};
  if (!spills->origins)
    return user_location(flow_row_instruction(spills->flow, made_row)->source);
  Id line = spills->charged.of_maker[spills->flow->rows.list.items[made_row].instruction];
  return line == NO_ID ? (SourceLocation){0} : spills->charged.list.items[line];
}

static Id find_value(Collector *collector, SpillKind kind, Id origin, uint32_t weight) {
  RealSpills *spills = collector->spills;
  const Tracing *tracing = spills->tracing;
  bool is_made = origin < tracing->first_outside;
  Id maker = is_made ? collector->function->operands.items[origin].instruction : origin;
  uint64_t key = (uint64_t)(2 * kind + is_made) << 32 | maker;
  Id id = number_map_get(&collector->value_by_maker, key);
  // Each register that the instruction made adds to the size once.
  uint64_t part = (uint64_t)kind << 32 | origin;
  weight = number_map_get(&collector->sized, part) == NO_ID ? weight : 0;
  number_map_set(&collector->sized, part, 0);
  if (id < spills->values.count) {
    spills->values.items[id].size += weight;
  } else {
    id = spills->values.count;
    number_map_set(&collector->value_by_maker, key, id);
    SpilledValue value = {kind, value_bank(tracing, origin), origin_row(tracing, origin),
                          origin_holder(tracing, origin)};
    value.size = weight;
    value.source = made_source(spills, value.made_row);
    PUSH(collector->scratch, spills->values, value); // They get their lasting place when they are ranked.
  }
  return id;
}

// `operand` is the one that names where the value waits. False when it only keeps a register of the caller's.
static bool add_move(Collector *collector, SpillKind kind, Id operand, Id reg, uint32_t size) {
  RealSpills *spills = collector->spills;
  const Operand *home = &collector->function->operands.items[operand];
  Id traced = spills->tracing->of_operand[operand];
  // Nothing was stored where it loads from, so the text lacks the store.
  traced = traced == NO_ID ? spills->tracing->first_outside + home->reg : traced;
  Id reg_from_outside = traced - spills->tracing->first_outside;
  if (reg_from_outside < spills->holders.first_cell && collector->is_unused[reg_from_outside]) {
    spills->is_saved[reg_from_outside] = true;
    return false;
  }
  Id origin = origin_of(spills->tracing, traced);
  Id row = spills->flow->rows.of_instruction[home->instruction];
  SpillMove move = {
      .row = row,
      .value = find_value(collector, kind, origin,
                          register_weight(&collector->function->registers.items[home->reg], home->lanes)),
      .reg = reg,
      .home = home->reg,
      .size = size,
      .loop_depth = block_loop_depth(&spills->flow->loops, spills->flow->rows.list.items[row].block),
      .reload = !(home->flags & OPERAND_DEF)};
  SpillMove last = spills->moves.count ? LAST(spills->moves) : (SpillMove){.row = NO_ID};
  if (spills->moves.count && last.row == row && last.reload == move.reload &&
      (last.value == move.value || !size))
    LAST(spills->moves).size += size;
  else
    PUSH(collector->arena, spills->moves, move);
  return true;
}

// The VGPR on the other side of a copy to or from an AGPR.
static Id partner_of(const Function *function, Id operand) {
  const Operand *agpr = &function->operands.items[operand];
  Moved moved = moved_by(function, &function->instructions.items[agpr->instruction]);
  while (next_moved(&moved) && moved.from != agpr && moved.to != agpr) {
  }
  return moved.from == agpr ? moved.to->reg : moved.from->reg;
}

static void collect_moves(Collector *collector) {
  const Holders *holders = &collector->spills->holders;
  collector->is_unused = find_unused(collector->scratch, collector->spills);
  IdArray agpr_spills = find_agpr_spills(collector->scratch, collector->spills->tracing);
  // Both lists are in the order of the text.
  for (uint32_t cells = 0, agprs = 0; cells < holders->accesses.count || agprs < agpr_spills.count;) {
    if (cells == holders->accesses.count ||
        (agprs < agpr_spills.count && agpr_spills.items[agprs] < holders->accesses.items[cells].operand)) {
      Id operand = agpr_spills.items[agprs++];
      add_move(collector, SPILL_TO_AGPRS, operand, partner_of(collector->function, operand), 1);
    } else {
      const CellAccess *access = &holders->accesses.items[cells++];
      SpillKind kind = access->in_lanes ? SPILL_TO_LANES : SPILL_TO_MEMORY;
      if (add_move(collector, kind, access->operand, access->reg, access->size))
        collector->has_doubtful |= access->doubtful;
    }
  }
}

static void count_move(SpillTraffic *counts, const SpillMove *move) {
  *(move->reload ? &counts->reloaded : &counts->stored) += move->size;
  *(move->reload ? &counts->reloaded_in_loops : &counts->stored_in_loops) +=
      move->loop_depth ? move->size : 0;
}

static void count_moves(Arena *arena, RealSpills *spills) {
  for (uint32_t i = 0; i < spills->moves.count; i++)
    spills->depth_count = MAX(spills->depth_count, spills->moves.items[i].loop_depth + 1);
  for (SpillKind kind = 0; kind < SPILL_KIND_COUNT; kind++)
    spills->by_depth[kind] = NEW_ARRAY(arena, SpillTraffic, spills->depth_count);
  const SpillMove *worst = NULL;
  for (uint32_t i = 0; i < spills->moves.count; i++) {
    const SpillMove *move = &spills->moves.items[i];
    SpilledValue *value = &spills->values.items[move->value];
    count_move(&value->counts, move);
    count_move(&spills->totals[value->kind], move);
    count_move(&spills->by_depth[value->kind][move->loop_depth], move);
    if (value->kind != SPILL_TO_MEMORY)
      continue;
    count_move(&spills->by_bank[value->bank], move);
    count_move(&spills->by_block[spills->flow->rows.list.items[move->row].block], move);
    if (!worst || 2 * move->loop_depth + move->reload > 2 * worst->loop_depth + worst->reload)
      worst = move;
  }
  spills->worst_row = worst ? worst->row : NO_ID;
}

// Negative when `a` has more.
static int compare_traffic(const SpillTraffic *a, const SpillTraffic *b) {
  int64_t in_loops =
      (int64_t)b->stored_in_loops + b->reloaded_in_loops - a->stored_in_loops - a->reloaded_in_loops;
  int64_t more = in_loops ? in_loops : (int64_t)b->stored + b->reloaded - a->stored - a->reloaded;
  return (more > 0) - (more < 0);
}

static int compare_values(const void *left, const void *right) {
  const SpilledValue *a = *(const SpilledValue *const *)left, *b = *(const SpilledValue *const *)right;
  int order = a->kind != b->kind ? (int)a->kind - (int)b->kind : compare_traffic(&a->counts, &b->counts);
  return order ? order : (a > b) - (a < b);
}

static void rank_values(Collector *collector) {
  RealSpills *spills = collector->spills;
  const SpilledValue *unranked = spills->values.items;
  const SpilledValue **ranked = NEW_ARRAY(collector->scratch, const SpilledValue *, spills->values.count);
  for (Id i = 0; i < spills->values.count; i++)
    ranked[i] = &unranked[i];
  qsort((void *)ranked, spills->values.count, sizeof *ranked, compare_values);
  Id *rank_of = new_ids(collector->scratch, spills->values.count);
  spills->values.items = NEW_ARRAY(collector->arena, SpilledValue, spills->values.count);
  spills->values.capacity = spills->values.count;
  for (Id i = 0; i < spills->values.count; i++) {
    spills->values.items[i] = *ranked[i];
    rank_of[ranked[i] - unranked] = i;
  }
  Id *value_of = new_ids(collector->scratch, spills->moves.count);
  for (uint32_t i = 0; i < spills->moves.count; i++)
    value_of[i] = spills->moves.items[i].value = rank_of[spills->moves.items[i].value];
  Groups moves = group_by(collector->arena, value_of, spills->moves.count, spills->values.count);
  for (Id i = 0; i < spills->values.count; i++)
    spills->values.items[i].moves = group_members(moves, i);
}

static int compare_lines(const void *left, const void *right) {
  const SpilledLine *a = left, *b = right;
  int order = compare_traffic(&a->counts, &b->counts);
  return order ? order : (a->source.line > b->source.line) - (a->source.line < b->source.line);
}

static void charge_lines(Collector *collector) {
  RealSpills *spills = collector->spills;
  NameMap by_place = name_map(collector->scratch);
  for (uint32_t i = 0; i < spills->moves.count; i++) {
    const SpilledValue *value = &spills->values.items[spills->moves.items[i].value];
    if (value->kind != SPILL_TO_MEMORY || !value->source.line)
      continue;
    Text holder = text_of(
        format_string(collector->scratch, "%u:%.*s", value->source.line, TEXT_ARGS(value->source.file)));
    Id line = MIN(name_map_get(&by_place, holder), spills->lines.count);
    if (line == spills->lines.count) {
      name_map_set(&by_place, holder, line);
      PUSH(collector->arena, spills->lines,
           (SpilledLine){.source = {value->source.file, value->source.line}});
    }
    count_move(&spills->lines.items[line].counts, &spills->moves.items[i]);
  }
  if (spills->lines.count)
    qsort(spills->lines.items, spills->lines.count, sizeof(SpilledLine), compare_lines);
}

static void measure_memory(RealSpills *spills) {
  const Function *function = spills->flow->function;
  spills->spill_bytes = spills->holders.spill_bytes;
  if (function->language != LANGUAGE_MIR) {
    spills->private_bytes = NO_ID;
    return;
  }
  for (Id slot = 0; slot < function->slots.count; slot++)
    if (function->slots.items[slot].use == SLOT_PRIVATE)
      spills->private_bytes += function->slots.items[slot].size;
}

static bool has_source_lines(const Function *function) {
  for (Id id = 0; id < function->instructions.count; id++)
    if (user_location(function->instructions.items[id].source).line)
      return true;
  return false;
}

// NULL when it comes upon a doubtful spill.
static RealSpills *follow_spills(Arena *arena, const Flow *flow, bool with_doubtful) {
  RealSpills *spills = NEW(arena, RealSpills);
  *spills = (RealSpills){.flow = flow,
                         .holders = find_holders(arena, flow, with_doubtful),
                         .by_block = NEW_ARRAY(arena, SpillTraffic, flow->function->blocks.count)};
  measure_memory(spills);
  if (spills->holders.accesses.count || copies_between_vector_banks(flow->function)) {
    Tracing *tracing = NEW(arena, Tracing);
    *tracing = trace_values(arena, &spills->holders);
    spills->tracing = tracing;
    spills->is_saved = NEW_ARRAY(arena, bool, spills->holders.flow->function->registers.count);
  }
  if (spills->tracing && has_source_lines(flow->function)) {
    spills->origins = find_origins(arena, spills->holders.flow);
    spills->charged = find_charged_lines(arena, spills->holders.flow, spills->origins);
  }
  Arena *scratch = arena_new(arena);
  Collector collector = {.arena = arena,
                         .scratch = scratch,
                         .spills = spills,
                         .function = spills->holders.flow->function,
                         .value_by_maker = {.arena = scratch},
                         .sized = {.arena = scratch}};
  if (spills->tracing)
    collect_moves(&collector);
  if (collector.has_doubtful)
    return NULL;
  count_moves(arena, spills);
  rank_values(&collector);
  charge_lines(&collector);
  arena_free(scratch);
  return spills;
}

const RealSpills *find_real_spills(Arena *arena, const Flow *flow) {
  Arena *trial = arena_new(arena);
  RealSpills *spills = follow_spills(trial, flow, true);
  if (spills)
    return spills;
  arena_free(trial);
  spills = follow_spills(arena, flow, false);
  spills->holders.unsure = true;
  return spills;
}
