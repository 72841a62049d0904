#include "analysis/origins/origins.h"

#include "flow/live_cursor.h"

// The first pass finds what each loop makes, the second takes that round the loop, and the third takes it
// through the copies with which a software pipeline hands values on.
enum { PASSES_WITH_LOOPS = 3 };

static const Origin UNKNOWN = {0, NO_ID, NO_ID};

struct Origins {
  Arena *arena;
  const Flow *flow;
  MakerFacts *makers;
  bool learning;   // `makers` is still being filled in.
  Origin *exits;   // For each entry of Liveness.
  bool *has_exits; // For each block.

  // The place that it stands at, which is before `row`.
  Id block, row;
  LiveCursor live;     // At the start of the block.
  Origin *held;        // For each register.
  uint32_t *held_in;   // The visit in which it was last set; in any other it is UNKNOWN.
  uint32_t visit;      // Counts the blocks entered.
  Id *access_of;       // For each register of the current row.
  ARRAY(Origin) moved; // What the current copy reads.
};

const MakerFacts *maker_facts(const Origins *origins, Id instruction) {
  return &origins->makers[instruction];
}

Origin held_origin(const Origins *origins, Id reg) {
  return origins->held_in[reg] == origins->visit ? origins->held[reg] : UNKNOWN;
}

static void hold(Origins *origins, Id reg, Origin origin) {
  origins->held[reg] = origin;
  origins->held_in[reg] = origins->visit;
}

static const Instruction *instruction_at(const Origins *origins, Id id) {
  return &origins->flow->function->instructions.items[id];
}

static bool is_constant(const Origins *origins, Id maker) {
  return maker != NO_ID && instruction_at(origins, maker)->kinds & INSTRUCTION_CONSTANT;
}

static bool is_made_in(const Origins *origins, Id maker, Id loop) {
  return maker != NO_ID && loop != NO_ID &&
         loop_holds_block(&origins->flow->loops, loop, instruction_at(origins, maker)->block);
}

// Of values that meet, the one that tells most: made in the current loop, no constant, made in a deep loop,
// and last of all made late.
static uint64_t rank_origin(const Origins *origins, Origin origin) {
  if (origin.maker == NO_ID)
    return 0;
  const Loops *loops = &origins->flow->loops;
  uint64_t in_loop = is_made_in(origins, origin.maker, loops->of_block[origins->block]);
  uint64_t computed = !is_constant(origins, origin.maker);
  uint64_t depth = block_loop_depth(loops, instruction_at(origins, origin.maker)->block);
  return in_loop << 63 | computed << 62 | depth << 32 | (origin.maker + 1);
}

static Origin better_origin(const Origins *origins, Origin a, Origin b) {
  return rank_origin(origins, b) > rank_origin(origins, a) ? b : a;
}

static Id headed_loop(const Origins *origins) {
  Id loop = origins->flow->loops.of_block[origins->block];
  return loop != NO_ID && origins->flow->loops.list.items[loop].header == origins->block ? loop : NO_ID;
}

// For two edges into the current block.
static Origin join(Origins *origins, Origin a, Origin b) {
  Origin joined = better_origin(origins, a, b);
  Id other = joined.maker == a.maker ? b.maker : a.maker;
  // Where the makers differ, as for the first load of a pipeline and the later ones, the chosen one speaks.
  if (a.maker == b.maker)
    joined.unread = a.unread & b.unread;
  if (origins->learning && is_constant(origins, other) && !is_constant(origins, joined.maker) &&
      is_made_in(origins, joined.maker, headed_loop(origins)))
    origins->makers[other].updater = joined.maker;
  return joined;
}

// Takes note of a value that an edge brings into the current block.
static Origin arrive(Origins *origins, Origin origin, Id from) {
  Id loop = headed_loop(origins);
  if (!is_made_in(origins, origin.maker, loop) || !loop_holds_block(&origins->flow->loops, loop, from))
    return origin;
  if (origins->learning)
    origins->makers[origin.maker].goes_round = true;
  // What a load made is used up, and not updated.
  origin.replaces = instruction_at(origins, origin.maker)->kinds & INSTRUCTION_LOAD ? NO_ID : origin.maker;
  return origin;
}

static void enter_block(Origins *origins, Id block) {
  const Flow *flow = origins->flow;
  origins->block = block;
  origins->row = flow->rows.block_starts[block];
  origins->visit++;
  if (origins->row < flow->rows.block_starts[block + 1])
    live_cursor_seek(&origins->live, origins->row);
  else
    live_cursor_to_end(&origins->live, block);
  Ids predecessors = flow->function->blocks.items[block].predecessors;
  for (uint32_t i = 0; i < predecessors.count; i++) {
    Id from = predecessors.items[i];
    for (Id entry = flow->liveness.starts[from];
         origins->has_exits[from] && entry < flow->liveness.starts[from + 1]; entry++) {
      Id reg = flow->liveness.registers[entry];
      if (!origins->live.lanes[reg])
        continue;
      Origin origin = arrive(origins, origins->exits[entry], from);
      hold(origins, reg,
           origins->held_in[reg] == origins->visit ? join(origins, origins->held[reg], origin) : origin);
    }
  }
}

static const Access *access_in_row(const Origins *origins, Id reg) {
  return &origins->flow->rows.accesses.items[origins->access_of[reg]];
}

static bool is_use(const Operand *operand) {
  return !(operand->flags & (OPERAND_DEF | OPERAND_UNDEF | OPERAND_INTERNAL));
}

static bool is_written(const Operand *operand) {
  return operand->flags & OPERAND_DEF && !(operand->flags & OPERAND_CLOBBER);
}

// `made.unread` is all lanes or none. A constant that fills a gap in a register does not speak for the rest.
static void write_operand(Origins *origins, const Operand *def, Origin made) {
  const Access *access = access_in_row(origins, def->reg);
  Lanes kept = access->live_before & access->live_after & ~access->ended;
  Origin old = kept ? held_origin(origins, def->reg) : UNKNOWN;
  Lanes unread = (old.unread & ~def->lanes) | (made.unread & def->lanes);
  if (old.maker != NO_ID && is_constant(origins, made.maker) && !is_constant(origins, old.maker))
    made = old;
  made.unread = unread;
  hold(origins, def->reg, made);
}

// For a copy, which may put the lanes elsewhere in its result.
static Origin as_moved(Origin origin, Lanes lanes) {
  origin.unread = origin.unread & lanes ? ~(Lanes)0 : 0;
  return origin;
}

static void run_phi(Origins *origins, const Operand *first, const Operand *end) {
  Origin joined = UNKNOWN;
  for (const Operand *operand = first; operand < end; operand++) {
    Id from = operand->incoming;
    Id entry = from == NO_ID || !is_use(operand)
                   ? NO_ID
                   : live_out_entry(&origins->flow->liveness, from, operand->reg);
    if (entry != NO_ID && origins->has_exits[from])
      joined = join(origins, joined, as_moved(arrive(origins, origins->exits[entry], from), operand->lanes));
  }
  for (const Operand *operand = first; operand < end; operand++)
    if (is_written(operand))
      write_operand(origins, operand, joined);
}

static void note_user(Origins *origins, Id maker, Id user) {
  if (origins->learning && maker != NO_ID && maker != user && origins->makers[maker].first_user == NO_ID)
    origins->makers[maker].first_user = user;
}

// Gives false when it moves nothing whose maker is known.
static bool run_copy(Origins *origins, Id id, const Operand *first, const Operand *end) {
  Origin best = UNKNOWN;
  uint32_t def_count = 0;
  origins->moved.count = 0;
  for (const Operand *operand = first; operand < end; operand++) {
    def_count += is_written(operand) && operand->flags & OPERAND_MOVED;
    if (!is_use(operand) || !(operand->flags & OPERAND_MOVED))
      continue;
    PUSH(origins->arena, origins->moved, as_moved(held_origin(origins, operand->reg), operand->lanes));
    best = better_origin(origins, best, LAST(origins->moved));
    if (instruction_at(origins, id)->source.line)
      note_user(origins, LAST(origins->moved).maker, id);
  }
  uint32_t next = 0;
  for (const Operand *operand = first; operand < end && best.maker != NO_ID; operand++)
    if (is_written(operand) && operand->flags & OPERAND_MOVED)
      write_operand(origins, operand,
                    def_count == origins->moved.count ? origins->moved.items[next++] : best);
  return best.maker != NO_ID;
}

// Gives what the results replace: a value that dies here and has come round the loop, the more directly the
// better.
static Id read_operands(Origins *origins, Id id, const Operand *first, const Operand *end) {
  Id replaced = NO_ID;
  for (const Operand *operand = first; operand < end; operand++) {
    if (!is_use(operand))
      continue;
    Origin origin = held_origin(origins, operand->reg);
    const Access *access = access_in_row(origins, operand->reg);
    bool dies = operand->lanes & (~access->live_after | access->written);
    if (dies && origin.replaces != NO_ID && (replaced == NO_ID || origin.replaces == origin.maker))
      replaced = origin.replaces;
    note_user(origins, origin.maker, id);
    origin.unread &= ~operand->lanes;
    hold(origins, operand->reg, origin);
  }
  return replaced;
}

static void run_instruction(Origins *origins, Id id) {
  const Instruction *instruction = instruction_at(origins, id);
  if (instruction->debug || !instruction->operand_count)
    return;
  const Operand *first = origins->flow->function->operands.items + instruction->first_operand;
  const Operand *end = first + instruction->operand_count;
  if (instruction->phi) {
    run_phi(origins, first, end);
    return;
  }
  if (instruction->kinds & INSTRUCTION_COPY && run_copy(origins, id, first, end))
    return;
  Id replaced = read_operands(origins, id, first, end);
  for (const Operand *operand = first; operand < end; operand++) {
    if (!is_written(operand))
      continue;
    // A register that is updated in place is the likeliest accumulator.
    Id own = access_in_row(origins, operand->reg)->read ? held_origin(origins, operand->reg).replaces : NO_ID;
    Origin made = {instruction->kinds & INSTRUCTION_LOAD ? ~(Lanes)0 : 0, id, own == NO_ID ? replaced : own};
    if (origins->learning && made.replaces == id)
      origins->makers[id].recurs = true;
    write_operand(origins, operand, made);
  }
}

static void run_row(Origins *origins) {
  const Flow *flow = origins->flow;
  const Row *row = &flow->rows.list.items[origins->row];
  for (Id access = row->first_access; access < row->first_access + row->access_count; access++)
    origins->access_of[flow->rows.accesses.items[access].reg] = access;
  Id end = row->instruction + 1;
  while (end < flow->function->instructions.count && flow->rows.of_instruction[end] == origins->row)
    end++;
  // A bundle's header only repeats the operands of its members.
  bool has_header =
      end > row->instruction + 1 && text_is(instruction_at(origins, row->instruction)->opcode, "BUNDLE");
  for (Id id = row->instruction + has_header; id < end; id++)
    run_instruction(origins, id);
  origins->row++;
}

static void run_block(Origins *origins, Id block) {
  const Flow *flow = origins->flow;
  enter_block(origins, block);
  while (origins->row < flow->rows.block_starts[block + 1])
    run_row(origins);
  for (Id entry = flow->liveness.starts[block]; entry < flow->liveness.starts[block + 1]; entry++)
    origins->exits[entry] = held_origin(origins, flow->liveness.registers[entry]);
  origins->has_exits[block] = true;
}

Origins *find_origins(Arena *arena, const Flow *flow) {
  const Function *function = flow->function;
  Origins *origins = NEW(arena, Origins);
  *origins = (Origins){.arena = arena,
                       .flow = flow,
                       .makers = NEW_ARRAY(arena, MakerFacts, function->instructions.count),
                       .learning = true,
                       .exits = NEW_ARRAY(arena, Origin, flow->liveness.starts[function->blocks.count]),
                       .has_exits = NEW_ARRAY(arena, bool, function->blocks.count),
                       .live = live_cursor(arena, function, &flow->rows, &flow->liveness),
                       .held = NEW_ARRAY(arena, Origin, function->registers.count),
                       .held_in = NEW_ARRAY(arena, uint32_t, function->registers.count),
                       .access_of = new_ids(arena, function->registers.count)};
  for (Id id = 0; id < function->instructions.count; id++)
    origins->makers[id] = (MakerFacts){NO_ID, NO_ID, false, false};
  for (int pass = 0; pass < (flow->loops.list.count ? PASSES_WITH_LOOPS : 1); pass++)
    for (uint32_t i = 0; i < flow->order.reverse_postorder.count; i++)
      run_block(origins, flow->order.reverse_postorder.items[i]);
  origins->learning = false;
  origins->block = NO_ID;
  return origins;
}

void origins_seek(Origins *origins, Id row, bool after) {
  Id block = origins->flow->rows.list.items[row].block;
  if (block != origins->block || origins->row > row + after)
    enter_block(origins, block);
  while (origins->row < row + after)
    run_row(origins);
}
