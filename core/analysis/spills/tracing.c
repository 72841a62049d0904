// Value numbering. Blocks are run in reverse postorder until nothing changes, and an edge that has not
// been run yet is taken to bring nothing new, so a value that only goes round a loop stays itself.
#include "analysis/spills/tracing.h"

#include "support/map.h"

// Each level of loops may take a round. Stopping early only blurs which values are the same.
enum { MOST_ROUNDS = 12 };

typedef struct {
  Tracing *tracing;
  const Flow *flow;
  Id *held; // For each place, its value; only right if `held_in` is the visit at hand.
  Id *held_in;
  Id visit;
  NumberMap merges; // By a hash of their block and of what arrives, so that equal merges are one value.
  bool changed;
} Tracer;

Id origin_of(const Tracing *tracing, Id value) {
  return value < tracing->first_merge ? value : tracing->entries.items[value - tracing->first_merge].origin;
}

Id origin_row(const Tracing *tracing, Id origin) {
  const Flow *flow = tracing->places->flow;
  return origin < tracing->first_outside
             ? flow->rows.of_instruction[flow->function->operands.items[origin].instruction]
             : NO_ID;
}

Id origin_place(const Tracing *tracing, Id origin) {
  return origin < tracing->first_outside ? tracing->places->flow->function->operands.items[origin].reg
                                         : origin - tracing->first_outside;
}

Bank value_bank(const Tracing *tracing, Id value) {
  const Function *function = tracing->places->flow->function;
  return waiting_bank(function->machine,
                      function->registers.items[origin_place(tracing, origin_of(tracing, value))].bank);
}

Id value_after_block(const Tracing *tracing, Id block, Id place) {
  Id live_out = live_out_entry(&tracing->places->flow->liveness, block, place);
  return live_out == NO_ID ? NO_ID : tracing->of_live_out[live_out];
}

void hold_results(const Tracing *tracing, const Instruction *instruction, Id *held) {
  const Operand *operands = tracing->places->flow->function->operands.items;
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
  const Flow *flow = tracing->places->flow;
  Id id = flow->function->operands.items[origin].instruction;
  const Instruction *instruction = &flow->function->instructions.items[id];
  if (instruction->kinds & INSTRUCTION_CONSTANT)
    return 0;
  return (uint64_t)(block_loop_depth(&flow->loops, instruction->block) + 1) << 32 | id;
}

typedef struct {
  Id first; // NO_ID while nothing has arrived.
  Id origin;
  bool differ;
  uint64_t hash;
} Arrivals;

static void arrive(Tracing *tracing, Arrivals *arrivals, Id value) {
  Id origin = origin_of(tracing, value);
  if (arrivals->first == NO_ID) {
    arrivals->first = value;
    arrivals->origin = origin;
  } else if (value != arrivals->first) {
    arrivals->differ = true;
    if (origin_rank(tracing, origin) > origin_rank(tracing, arrivals->origin))
      arrivals->origin = origin;
    for (Id both[] = {value, arrivals->first}, i = 0; i < COUNT_OF(both); i++)
      if (both[i] >= tracing->first_outside && both[i] < tracing->first_merge)
        tracing->meets_other[both[i] - tracing->first_outside] = true;
  }
}

static Id value_at_entry(Tracer *tracer, Id block, Id index) {
  Tracing *tracing = tracer->tracing;
  LiveIn *entry = &tracing->entries.items[index];
  Id outside = tracing->first_outside + entry->place;
  bool is_merge = entry->value != NO_ID &&
                  entry->value >= tracing->first_merge + tracing->entry_starts[block] &&
                  entry->value < tracing->first_merge + tracing->entry_starts[block + 1];
  Arrivals arrivals = {.first = NO_ID, .hash = block};
  if (block == 0 && !tracer->flow->function->registers.items[entry->place].starts_empty)
    arrive(tracing, &arrivals, outside);
  Ids predecessors = tracer->flow->function->blocks.items[block].predecessors;
  for (uint32_t i = 0; i < predecessors.count; i++) {
    Id value = value_after_block(tracing, predecessors.items[i], entry->place);
    // A merge that only comes round to itself brings nothing new.
    value = is_merge && value == entry->value ? NO_ID : value;
    arrivals.hash = (arrivals.hash * 0x9e3779b97f4a7c15U + 1) ^ value;
    if (value != NO_ID)
      arrive(tracing, &arrivals, value);
  }
  if (!arrivals.differ)
    return arrivals.first == NO_ID ? outside : arrivals.first;
  Id equal = number_map_get(&tracer->merges, arrivals.hash);
  if (equal != NO_ID)
    return equal;
  tracer->changed |= entry->origin != arrivals.origin;
  entry->origin = arrivals.origin;
  number_map_set(&tracer->merges, arrivals.hash, tracing->first_merge + index);
  return tracing->first_merge + index;
}

static void hold(Tracer *tracer, Id place, Id value) {
  tracer->held[place] = value;
  tracer->held_in[place] = tracer->visit;
}

static Id held_by(const Tracer *tracer, Id place) {
  return tracer->held_in[place] == tracer->visit ? tracer->held[place] : NO_ID;
}

// An SGPR's value that is copied to a VGPR takes other room from then on, and so is another value.
static bool keeps_value(const Tracer *tracer, Id from, Id to) {
  const Function *function = tracer->flow->function;
  const Places *places = tracer->tracing->places;
  return is_cell(places, from) || is_cell(places, to) ||
         waiting_bank(function->machine, function->registers.items[from].bank) ==
             waiting_bank(function->machine, function->registers.items[to].bank);
}

static void run_instruction(Tracer *tracer, const Instruction *instruction) {
  const Function *function = tracer->flow->function;
  const Operand *operands = function->operands.items;
  Id *values = tracer->tracing->of_operand;
  Id first = instruction->first_operand, end = first + instruction->operand_count;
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

static void run_block(Tracer *tracer, Id id) {
  Tracing *tracing = tracer->tracing;
  const Flow *flow = tracer->flow;
  tracer->visit++;
  for (Id index = tracing->entry_starts[id]; index < tracing->entry_starts[id + 1]; index++) {
    Id value = value_at_entry(tracer, id, index);
    tracer->changed |= tracing->entries.items[index].value != value;
    tracing->entries.items[index].value = value;
    hold(tracer, tracing->entries.items[index].place, value);
  }
  const Block *block = &flow->function->blocks.items[id];
  for (Id i = block->first_instruction; i < block->first_instruction + block->instruction_count; i++)
    if (!flow->function->instructions.items[i].debug)
      run_instruction(tracer, &flow->function->instructions.items[i]);
  for (Id i = flow->liveness.starts[id]; i < flow->liveness.starts[id + 1]; i++)
    tracing->of_live_out[i] = held_by(tracer, flow->liveness.registers[i]);
}

static void list_entries(Arena *arena, Arena *scratch, Tracing *tracing) {
  const Flow *flow = tracing->places->flow;
  LiveCursor cursor = live_cursor(scratch, flow->function, &flow->rows, &flow->liveness);
  tracing->entries.items = array_grow(arena, NULL, &tracing->entries.capacity, sizeof(LiveIn));
  for (Id block = 0; block < flow->function->blocks.count; block++) {
    live_cursor_to_end(&cursor, block);
    if (flow->rows.block_starts[block] < flow->rows.block_starts[block + 1])
      live_cursor_seek(&cursor, flow->rows.block_starts[block]);
    for (uint32_t i = 0; i < cursor.count; i++)
      PUSH(arena, tracing->entries,
           (LiveIn){cursor.registers[i], NO_ID, NO_ID, cursor.lanes[cursor.registers[i]]});
    tracing->entry_starts[block + 1] = tracing->entries.count;
  }
}

Tracing trace_values(Arena *arena, const Places *places) {
  const Flow *flow = places->flow;
  const Function *function = flow->function;
  Tracing tracing = {.places = places,
                     .first_outside = function->operands.count,
                     .first_merge = function->operands.count + function->registers.count,
                     .entry_starts = NEW_ARRAY(arena, Id, function->blocks.count + 1),
                     .of_operand = new_ids(arena, function->operands.count),
                     .of_live_out = new_ids(arena, flow->liveness.starts[function->blocks.count]),
                     .meets_other = NEW_ARRAY(arena, bool, function->registers.count)};
  Arena *scratch = arena_new(arena), *of_round = arena_new(scratch);
  list_entries(arena, scratch, &tracing);
  tracing.value_count = tracing.first_merge + tracing.entries.count;
  Tracer tracer = {.tracing = &tracing,
                   .flow = flow,
                   .held = new_ids(scratch, function->registers.count),
                   .held_in = new_ids(scratch, function->registers.count),
                   .changed = true};
  for (int round = 0; round < MOST_ROUNDS && tracer.changed; round++) {
    arena_clear(of_round);
    tracer.merges = (NumberMap){.arena = of_round};
    tracer.changed = false;
    for (uint32_t i = 0; i < flow->order.reverse_postorder.count; i++)
      run_block(&tracer, flow->order.reverse_postorder.items[i]);
    for (Id block = 0; block < function->blocks.count; block++)
      if (!is_reachable(&flow->order, block))
        run_block(&tracer, block);
  }
  arena_free(scratch);
  return tracing;
}
