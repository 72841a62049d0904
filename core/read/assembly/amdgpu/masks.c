#include "read/assembly/amdgpu/masks.h"

typedef struct {
  HolderSet idle;
  HolderSet empty; // These stay idle whatever exec loses.
  bool reached, queued;
} State;

static void set_holder(HolderSet *set, uint32_t holder, bool member) {
  uint64_t bit = (uint64_t)1 << holder % 64;
  if (holder < SCALAR_HOLDERS)
    set->words[holder / 64] = member ? set->words[holder / 64] | bit : set->words[holder / 64] & ~bit;
}

// How a statement's result, as a mask, follows from its sources.
typedef enum { FROM_NOTHING, IS_EMPTY, IS_OF_EXEC, WITHIN_ANY, WITHIN_FIRST, WITHIN_ALL } Origin;

static ExecChange change_of(const Statement *statement, bool reads_exec, bool exec_is_first) {
  Text stem = statement->mnemonic->stem;
  if (statement->mnemonic->saves_exec) {
    if (text_starts_with(stem, "s_and_saveexec"))
      return EXEC_NARROWS;
    if (is_listed(stem, "s_andn1_* s_and_not0_*"))
      return EXEC_DROPS;
    reads_exec = true;
  }
  if (statement->mnemonic->compares_exec)
    return EXEC_NARROWS;
  if (text_starts_with(stem, "s_wqm_"))
    return EXEC_SAME;
  if (!reads_exec)
    return EXEC_BECOMES;
  if (is_listed(stem, "s_andn2_* s_and_not1_*"))
    return exec_is_first ? EXEC_DROPS : EXEC_SWITCHES;
  if (text_starts_with(stem, "s_not_"))
    return EXEC_SWITCHES;
  if (text_starts_with(stem, "s_and_"))
    return EXEC_NARROWS;
  return text_starts_with(stem, "s_or_")    ? EXEC_WIDENS
         : text_starts_with(stem, "s_xor_") ? EXEC_TOGGLES
                                            : EXEC_BECOMES;
}

static Origin origin_of(const Statement *statement, const MaskStep *step, bool reads_exec,
                        bool exec_is_first) {
  Text stem = statement->mnemonic->stem;
  if (first_char(stem) == 'v')
    return text_starts_with(stem, "v_read") ? FROM_NOTHING : IS_OF_EXEC;
  if (statement->action == ACTION_MOVE && text_ends_with(statement->text, " 0"))
    return IS_EMPTY;
  if (is_listed(stem, "s_andn2_b* s_and_not1_b*"))
    return exec_is_first ? IS_OF_EXEC : WITHIN_FIRST;
  if (text_starts_with(stem, "s_and_b"))
    return reads_exec ? IS_OF_EXEC : WITHIN_ANY;
  if (!is_listed(stem, "s_mov_b* s_or_b* s_xor_b* s_cselect_b*") || text_find(statement->text, "-1"))
    return FROM_NOTHING;
  return reads_exec || step->sources[0] != NO_HOLDER ? WITHIN_ALL : FROM_NOTHING;
}

static Origin describe(const Code *code, const Statement *statement, MaskStep *step) {
  *step = (MaskStep){.result = NO_HOLDER, .sources = {NO_HOLDER, NO_HOLDER}};
  const Mention *mentions = mentions_of(code, statement);
  bool is_scalar = first_char(statement->mnemonic->stem) == 's' && statement->action != ACTION_LOAD;
  bool writes_exec = statement->mnemonic->saves_exec || statement->mnemonic->compares_exec;
  bool reads_exec = false, exec_is_first = false;
  uint32_t source_count = 0;
  for (uint32_t i = 0; i < statement->mention_count; i++) {
    Mention mention = mentions[i];
    bool continues_pair =
        i && mentions[i - 1].start == mention.start && mentions[i - 1].flags == mention.flags;
    if (mention.unit < FIRST_SCALAR || mention.unit == UNIT_OTHER || !mention.length || continues_pair)
      continue;
    bool is_exec = mention.unit >= UNIT_EXEC;
    uint16_t holder = (uint16_t)(mention.unit - FIRST_SCALAR);
    if (mention.flags & OPERAND_DEF) {
      writes_exec |= is_exec;
      step->result = is_exec ? NO_HOLDER : holder;
    } else if (is_exec) {
      reads_exec = true;
      exec_is_first |= !source_count;
    } else if ((is_scalar || statement->action == ACTION_WRITE_LANE) &&
               source_count < COUNT_OF(step->sources)) {
      step->sources[source_count++] = holder;
    }
  }
  if (!writes_exec)
    return step->result == NO_HOLDER ? FROM_NOTHING : origin_of(statement, step, reads_exec, exec_is_first);
  step->change = (uint8_t)change_of(statement, reads_exec, exec_is_first);
  // A constant, or the inverse of exec, may turn on any thread.
  if (!source_count && step->change != EXEC_NARROWS && step->change != EXEC_SAME)
    step->sources[0] = EVERY_THREAD;
  return FROM_NOTHING;
}

static bool is_idle_result(const MaskStep *step, Origin origin, HolderSet idle) {
  bool first = has_holder(idle, step->sources[0]), second = has_holder(idle, step->sources[1]);
  if (origin == WITHIN_ALL)
    return (first || step->sources[0] == NO_HOLDER) && (second || step->sources[1] == NO_HOLDER);
  return origin == IS_EMPTY || origin == IS_OF_EXEC || (origin == WITHIN_FIRST && first) ||
         (origin == WITHIN_ANY && (first || second));
}

static void pass(const Code *code, const Statement *statement, MaskStep *step, Origin origin, State *state) {
  step->idle = state->idle;
  bool is_idle = step->change == EXEC_WIDENS || is_idle_result(step, origin, state->idle);
  if (step->change > EXEC_WIDENS)
    state->idle = state->empty;
  bool is_exact = step->sources[0] != EVERY_THREAD || statement->all_ones;
  if (step->change == EXEC_WIDENS ||
      (step->change == EXEC_BECOMES && step->sources[1] == NO_HOLDER && is_exact))
    set_holder(&state->idle, step->sources[0], true);
  const Mention *mentions = mentions_of(code, statement);
  for (uint32_t i = 0; i < statement->mention_count; i++) {
    if (mentions[i].flags & OPERAND_DEF && mentions[i].unit >= FIRST_SCALAR && mentions[i].unit < UNIT_EXEC) {
      // An undefined mask holds no thread that matters.
      bool is_undefined = mentions[i].flags & OPERAND_CLOBBER;
      set_holder(&state->idle, mentions[i].unit - FIRST_SCALAR, is_idle || is_undefined);
      set_holder(&state->empty, mentions[i].unit - FIRST_SCALAR, origin == IS_EMPTY || is_undefined);
    }
  }
}

// "s_or_saveexec s[0:1], -1 … s_mov exec, s[0:1]" leaves all as it was.
static void mark_whole_wave(const Code *code, const CodeBlock *block, MaskStep *steps) {
  bool whole_wave = false;
  for (Id i = block->first; i < block->end; i++) {
    const Statement *statement = &code->statements.items[i];
    bool is_move = steps[i].change == EXEC_BECOMES;
    steps[i].whole_wave = whole_wave;
    if (statement->all_ones && statement->mnemonic->saves_exec && steps[i].change != EXEC_NARROWS) {
      whole_wave = true;
    } else if (whole_wave && is_move) {
      whole_wave = steps[i].sources[0] == EVERY_THREAD;
    } else {
      whole_wave &= steps[i].change == EXEC_SAME;
      continue;
    }
    steps[i].change = EXEC_SAME;
    steps[i].sources[0] = NO_HOLDER;
  }
}

// Whether that changed anything.
static bool meet(State *into, const State *from) {
  State old = *into;
  for (size_t i = 0; i < COUNT_OF(into->idle.words); i++) {
    into->idle.words[i] = from->idle.words[i] & (old.reached ? old.idle.words[i] : UINT64_MAX);
    into->empty.words[i] = from->empty.words[i] & (old.reached ? old.empty.words[i] : UINT64_MAX);
  }
  into->reached = true;
  return !old.reached || memcmp(&old, into, 2 * sizeof(HolderSet)) != 0;
}

Masks find_masks(Arena *arena, const Code *code) {
  uint32_t block_count = code->blocks.count;
  Masks masks = {NEW_ARRAY(arena, MaskStep, code->statements.count),
                 NEW_ARRAY(arena, HolderSet, block_count)};
  uint8_t *origins = NEW_ARRAY(arena, uint8_t, code->statements.count);
  for (Id i = 0; i < code->statements.count; i++) {
    origins[i] = (uint8_t)describe(code, &code->statements.items[i], &masks.steps[i]);
    masks.changes_exec |= masks.steps[i].change != EXEC_SAME;
  }
  for (Id block = 0; block < block_count; block++)
    mark_whole_wave(code, &code->blocks.items[block], masks.steps);

  State *states = NEW_ARRAY(arena, State, block_count);
  IdArray queue = {0};
  if (block_count && masks.changes_exec) {
    states[0].reached = true;
    set_holder(&states[0].idle, EVERY_THREAD, true);
    PUSH(arena, queue, 0);
  }
  while (queue.count) {
    Id id = POP(queue);
    const CodeBlock *block = &code->blocks.items[id];
    states[id].queued = false;
    State state = states[id];
    for (Id i = block->first; i < block->end; i++)
      pass(code, &code->statements.items[i], &masks.steps[i], origins[i], &state);
    masks.idle_after[id] = state.idle;
    Id successors[] = {block->taken, block->next};
    for (size_t i = 0; i < COUNT_OF(successors); i++) {
      if (successors[i] != NO_ID && meet(&states[successors[i]], &state) && !states[successors[i]].queued) {
        states[successors[i]].queued = true;
        PUSH(arena, queue, successors[i]);
      }
    }
  }
  return masks;
}
