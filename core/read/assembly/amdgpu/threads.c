// A backward analysis. At each point it knows which vector registers the running threads will read,
// and the same for the threads that wait in each holder (see masks.h). Where exec takes in a holder's
// threads, these want what the running ones want. Where it lets threads go, their wants come back.
#include "read/assembly/amdgpu/threads.h"

#include "read/assembly/amdgpu/masks.h"
#include "support/progress.h"

// Beyond so many holders at once, the last takes the threads of the rest, and keeps them to the start.
enum { MOST_HOLDERS = 32, OVERFLOW_HOLDER = NO_HOLDER - 1, LANES_IN_VGPR = 64, HALVES_IN_WORD = 32 };

// Two bits for each VGPR and AGPR.
typedef struct {
  uint64_t words[FIRST_SCALAR / HALVES_IN_WORD];
} HalfSet;

typedef struct {
  HalfSet wanted;
  uint32_t holder;
} Waiting;

typedef struct {
  HalfSet running;
  HalfSet whole_wave; // Read whatever exec is, as by v_readlane.
  Waiting *waiting;
  uint32_t count, capacity;
} Wants;

typedef struct {
  Arena *arena;
  Code *code;
  Masks masks;
  Wants *at_start; // For each block.
  // For each statement that narrows exec, whether a holder is known to take the threads that it lets go.
  bool *has_holder;
  Wants now;
  // Between the two instructions of an "else" both sides run. This holder has the first side.
  uint32_t first_side;
  bool marks; // It is the last pass.
} Solver;

static uint32_t halves_in(const HalfSet *set, uint32_t unit) {
  return set->words[unit / HALVES_IN_WORD] >> unit % HALVES_IN_WORD * 2 & BOTH_HALVES;
}

static void change_halves(HalfSet *set, Mention mention, bool wanted) {
  uint64_t bits = (uint64_t)mention.halves << mention.unit % HALVES_IN_WORD * 2;
  uint64_t *word = &set->words[mention.unit / HALVES_IN_WORD];
  *word = wanted ? *word | bits : *word & ~bits;
}

// Whether that added anything.
static bool unite(HalfSet *into, const HalfSet *from) {
  uint64_t added = 0;
  for (size_t i = 0; i < COUNT_OF(into->words); i++) {
    added |= from->words[i] & ~into->words[i];
    into->words[i] |= from->words[i];
  }
  return added;
}

static Waiting *find_waiting(const Wants *wants, uint32_t holder) {
  for (uint32_t i = 0; i < wants->count; i++)
    if (wants->waiting[i].holder == holder)
      return &wants->waiting[i];
  return NULL;
}

// Whether that added anything.
static bool add_waiting(Arena *arena, Wants *wants, uint32_t holder, const HalfSet *wanted) {
  Waiting *waiting = find_waiting(wants, holder);
  if (waiting)
    return unite(&waiting->wanted, wanted);
  if (wants->count == MOST_HOLDERS) {
    waiting = &wants->waiting[MOST_HOLDERS - 1];
    waiting->holder = OVERFLOW_HOLDER;
    return unite(&waiting->wanted, wanted);
  }
  if (wants->count == wants->capacity) {
    wants->capacity = MAX(1, 2 * wants->count);
    wants->waiting = arena_resize(arena, wants->waiting, wants->count, wants->capacity, sizeof(Waiting));
  }
  wants->waiting[wants->count++] = (Waiting){*wanted, holder};
  return true;
}

// Removes the holder, and adds its threads' wants to the set. False when it had none waiting.
static bool take_waiting(Wants *wants, uint32_t holder, HalfSet *into) {
  Waiting *waiting = find_waiting(wants, holder);
  if (!waiting)
    return false;
  unite(into, &waiting->wanted);
  *waiting = wants->waiting[--wants->count];
  return true;
}

static bool take_idle(Wants *wants, HolderSet idle, HalfSet *into) {
  uint32_t count = wants->count;
  for (uint32_t i = count; i-- > 0;)
    if (has_holder(idle, wants->waiting[i].holder))
      take_waiting(wants, wants->waiting[i].holder, into);
  return wants->count != count;
}

static void add_all_waiting(const Wants *wants, HalfSet *into) {
  for (uint32_t i = 0; i < wants->count; i++)
    unite(into, &wants->waiting[i].wanted);
}

static void add_all(const Wants *wants, HalfSet *into) {
  unite(into, &wants->running);
  unite(into, &wants->whole_wave);
  add_all_waiting(wants, into);
}

static void wait_in_sources(Solver *solver, const MaskStep *step, const HalfSet *wanted) {
  for (size_t i = 0; i < COUNT_OF(step->sources); i++)
    if (step->sources[i] != NO_HOLDER && !has_holder(step->idle, step->sources[i]))
      add_waiting(solver->arena, &solver->now, step->sources[i], wanted);
}

static void end_both_sides(Solver *solver) {
  take_waiting(&solver->now, solver->first_side, &solver->now.running);
  solver->first_side = NO_HOLDER;
}

static void pass_exec_change(Solver *solver, Id id) {
  const MaskStep *step = &solver->masks.steps[id];
  Wants *now = &solver->now;
  ExecChange change = step->change;
  if (change == EXEC_WIDENS && step->result == solver->first_side && step->result != NO_HOLDER) {
    change = EXEC_SWITCHES;
    solver->first_side = NO_HOLDER;
  }
  end_both_sides(solver);
  bool source_is_idle = has_holder(step->idle, step->sources[0]);
  if (change == EXEC_TOGGLES && source_is_idle && find_waiting(now, step->sources[0])) {
    solver->first_side = step->sources[0];
    return;
  }

  HalfSet after = now->running;
  if (change == EXEC_SWITCHES)
    now->running = (HalfSet){0};
  bool has = take_waiting(now, step->result, &now->running);
  has |= take_idle(now, step->idle, &now->running);
  const Waiting *done = change == EXEC_DROPS ? find_waiting(now, step->sources[0]) : NULL;
  if (done)
    unite(&now->running, &done->wanted);
  solver->has_holder[id] |= has || done;
  // A compiler leaves out the end of an "if" that comes just before the end of an outer one.
  bool restores = change == EXEC_WIDENS || (change == EXEC_BECOMES && !source_is_idle);
  if (!solver->has_holder[id] && !restores)
    add_all_waiting(now, &now->running);
  if (change != EXEC_NARROWS && change != EXEC_DROPS)
    wait_in_sources(solver, step, &after);
}

// A mask is copied, combined with others, or spilled to a lane and reloaded.
static void pass_mask_move(Solver *solver, const Statement *statement, const MaskStep *step) {
  Storage storage = statement->storage;
  uint32_t lane = storage.position == IN_LANE ? SCALAR_HOLDERS + storage.base * (uint32_t)LANES_IN_VGPR +
                                                    (uint32_t)storage.offset / BYTES_PER_SLOT_LANE
                                              : NO_HOLDER;
  uint32_t result = statement->action == ACTION_WRITE_LANE ? lane : step->result;
  if (result == NO_HOLDER || !solver->now.count)
    return;
  if (result == solver->first_side)
    end_both_sides(solver);
  HalfSet wanted = {0};
  if (!take_waiting(&solver->now, result, &wanted))
    return;
  if (statement->action == ACTION_READ_LANE && lane != NO_HOLDER)
    add_waiting(solver->arena, &solver->now, lane, &wanted);
  else
    wait_in_sources(solver, step, &wanted);
}

static void mark_write(const Solver *solver, Mention *mention) {
  const Wants *now = &solver->now;
  uint32_t kept = 0,
           read = halves_in(&now->running, mention->unit) | halves_in(&now->whole_wave, mention->unit);
  for (uint32_t i = 0; i < now->count; i++) {
    uint32_t halves = halves_in(&now->waiting[i].wanted, mention->unit);
    *(now->waiting[i].holder == solver->first_side ? &read : &kept) |= halves;
  }
  if (mention->flags & MENTION_POSSIBLE_RESULT && !read)
    mention->halves = 0;
  else if (mention->flags & OPERAND_CLOBBER)
    mention->halves &= (uint8_t)~kept;
  else if (kept & mention->halves)
    mention->flags |= OPERAND_PARTIAL;
}

static void change_running(Solver *solver, Mention mention, bool wanted) {
  change_halves(&solver->now.running, mention, wanted);
  Waiting *first_side =
      solver->first_side == NO_HOLDER ? NULL : find_waiting(&solver->now, solver->first_side);
  if (first_side)
    change_halves(&first_side->wanted, mention, wanted);
}

// The writes that are clobbers, or those that are not.
static void pass_writes(Solver *solver, const Statement *statement, uint32_t clobber) {
  Mention *mentions = mentions_of(solver->code, statement);
  for (uint32_t i = 0; i < statement->mention_count; i++) {
    Mention mention = mentions[i];
    if (mention.unit >= FIRST_SCALAR ||
        (mention.flags & (OPERAND_DEF | OPERAND_CLOBBER)) != (OPERAND_DEF | clobber))
      continue;
    if (solver->marks)
      mark_write(solver, &mentions[i]);
    if (!(mention.flags & OPERAND_PARTIAL) && statement->action != ACTION_WRITE_LANE) {
      change_running(solver, mention, false);
      change_halves(&solver->now.whole_wave, mention, false);
    }
  }
}

static void pass_statement(Solver *solver, Id id) {
  const Statement *statement = &solver->code->statements.items[id];
  const MaskStep *step = &solver->masks.steps[id];
  pass_writes(solver, statement, OPERAND_CLOBBER);
  if (step->change == EXEC_SAME)
    pass_mask_move(solver, statement, step);
  else
    pass_exec_change(solver, id);
  pass_writes(solver, statement, 0);

  bool ignores_exec =
      step->whole_wave || statement->action == ACTION_READ_LANE || statement->action == ACTION_WRITE_LANE;
  const Mention *mentions = mentions_of(solver->code, statement);
  for (uint32_t i = 0; i < statement->mention_count; i++) {
    if (mentions[i].unit >= FIRST_SCALAR || mentions[i].flags & OPERAND_DEF)
      continue;
    if (ignores_exec)
      change_halves(&solver->now.whole_wave, mentions[i], true);
    else
      change_running(solver, mentions[i], true);
  }
}

// Whether that added anything.
static bool add_wants(Arena *arena, Wants *into, const Wants *from, bool some_run) {
  bool added = unite(&into->whole_wave, &from->whole_wave);
  added |= some_run && unite(&into->running, &from->running);
  for (uint32_t i = 0; i < from->count; i++)
    added |= add_waiting(arena, into, from->waiting[i].holder, &from->waiting[i].wanted);
  return added;
}

static void list_deaths(Solver *solver, Id statement, const HalfSet *seemingly_wanted) {
  HalfSet wanted = {0};
  add_all(&solver->now, &wanted);
  for (uint32_t word = 0; word < COUNT_OF(wanted.words); word++) {
    if (!(seemingly_wanted->words[word] & ~wanted.words[word]))
      continue;
    for (uint32_t unit = word * HALVES_IN_WORD; unit < (word + 1) * HALVES_IN_WORD; unit++) {
      uint32_t halves = halves_in(seemingly_wanted, unit) & ~halves_in(&wanted, unit);
      if (halves)
        PUSH(solver->code->arena, solver->code->deaths, (Death){statement, (uint16_t)unit, (uint8_t)halves});
    }
  }
}

// Leaves what is wanted at its start in `now`.
static void pass_block(Solver *solver, Id id) {
  const CodeBlock *block = &solver->code->blocks.items[id];
  Text last =
      block->end > block->first ? solver->code->statements.items[block->end - 1].mnemonic->stem : (Text){0};
  count_steps(solver->arena, STEPS_PER_ITEM * (1 + block->end - block->first));
  Wants *now = &solver->now;
  *now = (Wants){.waiting = now->waiting, .capacity = now->capacity};
  HalfSet seemingly_wanted = {0}, dropped = {0};
  Id successors[] = {block->taken, block->next};
  for (size_t i = 0; i < COUNT_OF(successors); i++) {
    if (successors[i] == NO_ID)
      continue;
    const Wants *there = &solver->at_start[successors[i]];
    // With no thread waiting, the code that turns them on again is not in the text.
    bool none_run = there->count && text_is(last, i == 0 ? "s_cbranch_execz" : "s_cbranch_execnz");
    add_wants(solver->arena, now, there, !none_run);
    if (solver->marks)
      add_all(there, &seemingly_wanted);
  }
  if (!last.length)
    return;
  take_idle(now, solver->masks.idle_after[id], &dropped);
  if (solver->marks)
    list_deaths(solver, block->end - 1, &seemingly_wanted);
  for (Id statement = block->end; statement-- > block->first;)
    pass_statement(solver, statement);
  end_both_sides(solver);
}

// Edge 2N is block N's branch, and 2N + 1 its fall-through.
static Groups edges_by_target(Arena *arena, const Code *code) {
  Id *targets = new_ids(arena, 2 * (size_t)code->blocks.count);
  for (size_t i = 0; i < code->blocks.count; i++) {
    targets[2 * i] = code->blocks.items[i].taken;
    targets[2 * i + 1] = code->blocks.items[i].next;
  }
  return group_by(arena, targets, 2 * code->blocks.count, code->blocks.count);
}

static void solve(Solver *solver, Groups edges) {
  uint32_t block_count = solver->code->blocks.count;
  for (Id block = 0; block < block_count; block++) {
    Wants *wants = &solver->at_start[block];
    *wants = (Wants){.waiting = wants->waiting, .capacity = wants->capacity};
  }
  IdArray queue = {0};
  bool *is_queued = NEW_ARRAY(solver->arena, bool, block_count);
  for (Id block = 0; block < block_count; block++) {
    PUSH(solver->arena, queue, block);
    is_queued[block] = true;
  }
  while (queue.count) {
    Id block = POP(queue);
    is_queued[block] = false;
    pass_block(solver, block);
    if (!add_wants(solver->arena, &solver->at_start[block], &solver->now, true))
      continue;
    Ids incoming = group_members(edges, block);
    for (uint32_t i = 0; i < incoming.count; i++) {
      Id source = incoming.items[i] / 2;
      if (!is_queued[source])
        PUSH(solver->arena, queue, source);
      is_queued[source] = true;
    }
  }
}

void follow_threads(Code *code) {
  Arena *arena = arena_new(code->arena);
  Solver solver = {.arena = arena,
                   .code = code,
                   .masks = find_masks(arena, code),
                   .at_start = NEW_ARRAY(arena, Wants, code->blocks.count),
                   .has_holder = NEW_ARRAY(arena, bool, code->statements.count),
                   .first_side = NO_HOLDER};
  Groups edges = edges_by_target(arena, code);
  // Until a holder has been found, an instruction's threads are taken to wait in any. That would stay in
  // the answer, so a first round serves only to find the holders.
  if (solver.masks.changes_exec)
    solve(&solver, edges);
  solve(&solver, edges);
  solver.marks = true;
  for (Id block = 0; block < code->blocks.count; block++)
    pass_block(&solver, block);
  arena_free(arena);
}
