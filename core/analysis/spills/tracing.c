// Value numbering. Blocks are run in reverse postorder until nothing changes, and an edge that has not
// been run yet is taken to bring nothing new, so a value that only goes round a loop stays itself.
#include "analysis/spills/tracing.h"

#include "support/map.h"
#include "support/progress.h"

// Each level of loops may take a round. Stopping early only blurs which values are the same.
enum { MOST_ROUNDS = 12 };

// What the edges into a block bring to one holder.
typedef struct {
  uint64_t hash;
  Id first; // NO_ID while nothing has arrived.
  bool differ;
} Arrivals;

typedef struct {
  Arena *arena;
  Tracing *tracing;
  const Flow *flow;
  Id *held; // For each holder, its value; only right if `held_in` is the visit at hand.
  Id *held_in;
  Id visit;
  Arrivals *arrivals;       // For each holder that is live at the start of the block at hand.
  bool *is_stale;           // For each block: what arrives has changed since it was run.
  NumberMap merge_by_entry; // So that a merge keeps its number from round to round.
  NumberMap merge_by_hash;  // In this round: places at which the same values arrive hold the same value.
} Tracer;

Id origin_of(const Tracing *tracing, Id value) {
  return value < tracing->first_merge ? value : tracing->merges.items[value - tracing->first_merge].origin;
}

Id origin_row(const Tracing *tracing, Id origin) {
  const Flow *flow = tracing->holders->flow;
  return origin < tracing->first_outside
             ? flow->rows.of_instruction[flow->function->operands.items[origin].instruction]
             : NO_ID;
}

Id origin_holder(const Tracing *tracing, Id origin) {
  return origin < tracing->first_outside ? tracing->holders->flow->function->operands.items[origin].reg
                                         : origin - tracing->first_outside;
}

Bank value_bank(const Tracing *tracing, Id value) {
  const Function *function = tracing->holders->flow->function;
  return waiting_bank(function->machine,
                      function->registers.items[origin_holder(tracing, origin_of(tracing, value))].bank);
}

Id value_after_block(const Tracing *tracing, Id block, Id holder) {
  Id live_out = live_out_entry(&tracing->holders->flow->liveness, block, holder);
  return live_out == NO_ID ? NO_ID : tracing->of_live_out[live_out];
}

void hold_results(const Tracing *tracing, const Instruction *instruction, Id *held) {
  const Operand *operands = tracing->holders->flow->function->operands.items;
  // What is moved to a register wins over an implicit def of it.
  for (uint32_t moved = 0; moved <= OPERAND_MOVED; moved += OPERAND_MOVED)
    for (Id i = instruction->first_operand; i < instruction->first_operand + instruction->operand_count; i++)
      if ((operands[i].flags & (OPERAND_DEF | OPERAND_MOVED)) == (OPERAND_DEF | moved))
        held[operands[i].reg] = tracing->of_operand[i];
}

// The higher, the better an origin stands for a merge.
static uint64_t origin_rank(const Tracing *tracing, Id origin) {
  if (origin >= tracing->first_outside)
    return 1;
  const Flow *flow = tracing->holders->flow;
  Id id = flow->function->operands.items[origin].instruction;
  const Instruction *instruction = &flow->function->instructions.items[id];
  if (instruction->kinds & INSTRUCTION_CONSTANT)
    return 0;
  return (uint64_t)(block_loop_depth(&flow->loops, instruction->block) + 1) << 32 | id;
}

static void arrive(Arrivals *arrivals, Id edge, Id value) {
  arrivals->hash = (arrivals->hash ^ ((uint64_t)edge << 32 | value)) * 0x9e3779b97f4a7c15U;
  arrivals->hash ^= arrivals->hash >> 32;
  arrivals->differ |= arrivals->first != NO_ID && arrivals->first != value;
  arrivals->first = arrivals->first == NO_ID ? value : arrivals->first;
}

// `held` has the values that the block was last run with.
static void gather_arrivals(Tracer *tracer, Id block) {
  const Tracing *tracing = tracer->tracing;
  const Liveness *liveness = &tracer->flow->liveness;
  Ids predecessors = tracer->flow->function->blocks.items[block].predecessors;
  for (uint32_t edge = 0; edge < predecessors.count; edge++)
    for (Id i = liveness->starts[predecessors.items[edge]];
         i < liveness->starts[predecessors.items[edge] + 1]; i++) {
      Id holder = liveness->registers[i], value = tracing->of_live_out[i];
      if (value == NO_ID || tracer->held_in[holder] != tracer->visit)
        continue;
      // A merge that only comes round to itself brings nothing new.
      if (value != tracer->held[holder] || value < tracing->first_merge ||
          tracing->merges.items[value - tracing->first_merge].block != block)
        arrive(&tracer->arrivals[holder], edge, value);
    }
}

static Id value_at_entry(Tracer *tracer, Id block, Id entry) {
  Tracing *tracing = tracer->tracing;
  Id holder = tracing->entries.items[entry].holder;
  Arrivals arrivals = tracer->arrivals[holder];
  if (!arrivals.differ)
    return arrivals.first == NO_ID ? tracing->first_outside + holder : arrivals.first;
  Id merge = number_map_get(&tracer->merge_by_hash, arrivals.hash);
  if (merge == NO_ID && (merge = number_map_get(&tracer->merge_by_entry, entry)) == NO_ID) {
    merge = tracing->merges.count;
    PUSH(tracer->arena, tracing->merges, (Merge){block, entry, NO_ID});
    number_map_set(&tracer->merge_by_entry, entry, merge);
  }
  number_map_set(&tracer->merge_by_hash, arrivals.hash, merge);
  return tracing->first_merge + merge;
}

static void hold(Tracer *tracer, Id holder, Id value) {
  tracer->held[holder] = value;
  tracer->held_in[holder] = tracer->visit;
}

static Id held_by(const Tracer *tracer, Id holder) {
  return tracer->held_in[holder] == tracer->visit ? tracer->held[holder] : NO_ID;
}

// An SGPR's value that is copied to a VGPR takes other room from then on, and so is another value.
static bool keeps_value(const Tracer *tracer, Id from, Id to) {
  const Function *function = tracer->flow->function;
  const Holders *holders = tracer->tracing->holders;
  return is_cell(holders, from) || is_cell(holders, to) ||
         waiting_bank(function->machine, function->registers.items[from].bank) ==
             waiting_bank(function->machine, function->registers.items[to].bank);
}

static void run_instruction(Tracer *tracer, const Instruction *instruction) {
  const Function *function = tracer->flow->function;
  const Operand *operands = function->operands.items;
  Id *values = tracer->tracing->of_operand;
  Id first = instruction->first_operand, end = first + instruction->operand_count;
  count_steps(tracer->arena, instruction->operand_count);
  // A copy of one part of a tuple may name the whole as an implicit def, and yet leaves the rest as it is.
  bool keeps_implicit = instruction->kinds & INSTRUCTION_COPY;
  for (Id i = first; i < end; i++) {
    uint32_t flags = operands[i].flags;
    Id held = held_by(tracer, operands[i].reg);
    bool is_kept = !(flags & OPERAND_DEF) || (keeps_implicit && flags & OPERAND_IMPLICIT && held != NO_ID);
    values[i] = flags & OPERAND_CLOBBER ? NO_ID : is_kept ? held : i;
  }
  for (Moved moved = moved_by(function, instruction); next_moved(&moved);)
    if (values[moved.from - operands] != NO_ID && keeps_value(tracer, moved.from->reg, moved.to->reg))
      values[moved.to - operands] = values[moved.from - operands];
  hold_results(tracer->tracing, instruction, tracer->held);
  for (Id i = first; i < end; i++)
    if (operands[i].flags & OPERAND_DEF)
      tracer->held_in[operands[i].reg] = tracer->visit;
}

static void enter_block(Tracer *tracer, Id block) {
  Tracing *tracing = tracer->tracing;
  tracer->visit++;
  for (Id i = tracing->entry_starts[block]; i < tracing->entry_starts[block + 1]; i++) {
    Id holder = tracing->entries.items[i].holder;
    hold(tracer, holder, tracing->entries.items[i].value);
    tracer->arrivals[holder] = (Arrivals){(block + 1) * 0xc2b2ae3d27d4eb4fU, NO_ID, false};
    if (block == 0 && !tracer->flow->function->registers.items[holder].starts_empty)
      arrive(&tracer->arrivals[holder], NO_ID, tracing->first_outside + holder);
  }
  gather_arrivals(tracer, block);
  for (Id i = tracing->entry_starts[block]; i < tracing->entry_starts[block + 1]; i++)
    tracer->held[tracing->entries.items[i].holder] = tracing->entries.items[i].value =
        value_at_entry(tracer, block, i);
}

// False when it had no need to.
static bool run_block(Tracer *tracer, Id id) {
  Tracing *tracing = tracer->tracing;
  const Flow *flow = tracer->flow;
  if (!tracer->is_stale[id])
    return false;
  tracer->is_stale[id] = false;
  count_steps(tracer->arena, flow->liveness.starts[id + 1] - flow->liveness.starts[id]);
  enter_block(tracer, id);
  const Block *block = &flow->function->blocks.items[id];
  for (Id i = block->first_instruction; i < block->first_instruction + block->instruction_count; i++)
    if (!flow->function->instructions.items[i].debug)
      run_instruction(tracer, &flow->function->instructions.items[i]);
  bool changed = false;
  for (Id i = flow->liveness.starts[id]; i < flow->liveness.starts[id + 1]; i++) {
    Id value = held_by(tracer, flow->liveness.registers[i]);
    changed |= tracing->of_live_out[i] != value;
    tracing->of_live_out[i] = value;
  }
  for (uint32_t i = 0; i < block->successors.count && changed; i++)
    tracer->is_stale[block->successors.items[i]] = true;
  return true;
}

// Gives whether the merge has a better origin now.
static bool improve_origin(Tracing *tracing, Merge *merge) {
  const LiveIn *entry = &tracing->entries.items[merge->entry];
  Ids predecessors = tracing->holders->flow->function->blocks.items[merge->block].predecessors;
  bool is_in_use = entry->value == tracing->first_merge + (Id)(merge - tracing->merges.items);
  Id before = merge->origin;
  tracing->meets_other[entry->holder] |= is_in_use && merge->block == 0;
  for (uint32_t i = 0; i < predecessors.count; i++) {
    Id value = value_after_block(tracing, predecessors.items[i], entry->holder);
    Id origin = value == NO_ID ? NO_ID : origin_of(tracing, value);
    if (is_in_use && value >= tracing->first_outside && value < tracing->first_merge)
      tracing->meets_other[value - tracing->first_outside] = true;
    if (origin != NO_ID &&
        (merge->origin == NO_ID || origin_rank(tracing, origin) > origin_rank(tracing, merge->origin)))
      merge->origin = origin;
  }
  return merge->origin != before;
}

static void choose_origins(Tracing *tracing) {
  bool changed = true;
  for (int round = 0; round < MOST_ROUNDS && changed; round++) {
    changed = false;
    for (uint32_t i = 0; i < tracing->merges.count; i++)
      changed |= improve_origin(tracing, &tracing->merges.items[i]);
  }
  for (uint32_t i = 0; i < tracing->merges.count; i++) {
    Merge *merge = &tracing->merges.items[i];
    if (merge->origin == NO_ID)
      merge->origin = tracing->first_outside + tracing->entries.items[merge->entry].holder;
  }
}

static void list_entries(Arena *arena, Arena *scratch, Tracing *tracing) {
  const Flow *flow = tracing->holders->flow;
  LiveCursor cursor = live_cursor(scratch, flow->function, &flow->rows, &flow->liveness);
  // Mostly there are about as many as at the ends of the blocks.
  tracing->entries.capacity =
      flow->liveness.starts[flow->function->blocks.count] + flow->function->registers.count + 1;
  tracing->entries.items = NEW_ARRAY(arena, LiveIn, tracing->entries.capacity);
  for (Id block = 0; block < flow->function->blocks.count; block++) {
    live_cursor_to_end(&cursor, block);
    if (flow->rows.block_starts[block] < flow->rows.block_starts[block + 1])
      live_cursor_seek(&cursor, flow->rows.block_starts[block]);
    for (uint32_t i = 0; i < cursor.count; i++)
      PUSH(arena, tracing->entries, (LiveIn){cursor.registers[i], NO_ID, cursor.lanes[cursor.registers[i]]});
    tracing->entry_starts[block + 1] = tracing->entries.count;
  }
}

Tracing trace_values(Arena *arena, const Holders *holders) {
  const Flow *flow = holders->flow;
  const Function *function = flow->function;
  Tracing tracing = {.holders = holders,
                     .first_outside = function->operands.count,
                     .first_merge = function->operands.count + function->registers.count,
                     .entry_starts = NEW_ARRAY(arena, Id, function->blocks.count + 1),
                     .of_operand = new_ids(arena, function->operands.count),
                     .of_live_out = new_ids(arena, flow->liveness.starts[function->blocks.count]),
                     .meets_other = NEW_ARRAY(arena, bool, function->registers.count)};
  Arena *scratch = arena_new(arena), *of_round = arena_new(scratch);
  list_entries(arena, scratch, &tracing);
  Tracer tracer = {.arena = arena,
                   .tracing = &tracing,
                   .flow = flow,
                   .held = new_ids(scratch, function->registers.count),
                   .held_in = new_ids(scratch, function->registers.count),
                   .arrivals = NEW_ARRAY(scratch, Arrivals, function->registers.count),
                   .is_stale = NEW_ARRAY(scratch, bool, function->blocks.count),
                   .merge_by_entry = {.arena = scratch}};
  tracing.merges.items = array_grow(arena, NULL, &tracing.merges.capacity, sizeof(Merge));
  memset(tracer.is_stale, true, function->blocks.count);
  bool ran = true;
  for (int round = 0; round < MOST_ROUNDS && ran; round++) {
    arena_clear(of_round);
    tracer.merge_by_hash = (NumberMap){.arena = of_round};
    ran = false;
    for (uint32_t i = 0; i < flow->order.reverse_postorder.count; i++)
      ran |= run_block(&tracer, flow->order.reverse_postorder.items[i]);
    for (Id block = 0; block < function->blocks.count; block++)
      ran |= !is_reachable(&flow->order, block) && run_block(&tracer, block);
  }
  tracing.value_count = tracing.first_merge + tracing.merges.count;
  choose_origins(&tracing);
  arena_free(scratch);
  return tracing;
}
