#include "read/assembly/sass/calls.h"

#include "support/progress.h"

// By the calling convention, arguments and results are in R4 to R15 and the return address in R20 and R21.
// A callee keeps the registers from R16 on.
enum { FIRST_ARGUMENT = 4, FIRST_KEPT = 16, RETURN_ADDRESS = 20 };

// ptxas gives a subroutine no convention, so what it takes and gives back is found by liveness. The sets of
// a subroutine are kept with its first block.
typedef struct {
  Units read_first, ended, live_in;
  Units written, results;
  Id entry; // Of its subroutine.
  Id callee;
  uint32_t visit; // 0, then 1 while the subroutine is being walked, then 2.
} BlockUse;

static bool add_units(Units *to, const Units *from, const Units *mask, uint64_t invert) {
  uint64_t added = 0;
  for (size_t i = 0; i < COUNT_OF(to->words); i++) {
    uint64_t more = from->words[i] & (mask->words[i] ^ invert);
    added |= more & ~to->words[i];
    to->words[i] |= more;
  }
  return added;
}

// These give whether anything was new.
static bool add_within(Units *to, const Units *from, const Units *mask) {
  return add_units(to, from, mask, 0);
}

static bool add_outside(Units *to, const Units *from, const Units *mask) {
  return add_units(to, from, mask, UINT64_MAX);
}

static bool add_all(Units *to, const Units *from) {
  return add_within(to, from, from);
}

// The statement's mentions move to the end, where more can be added.
static void imply(SassCode *code, SassStatement *statement, const Units *read, const Units *written) {
  Id first = statement->first_mention;
  statement->first_mention = code->mentions.count;
  for (uint32_t i = 0; i < statement->mention_count; i++) {
    SassMention mention = code->mentions.items[first + i];
    PUSH(code->arena, code->mentions, mention);
  }
  Text nowhere = {statement->text.start, 0};
  uint16_t def = OPERAND_IMPLICIT | OPERAND_DEF | (statement->is_conditional ? OPERAND_PARTIAL : 0);
  for (uint32_t unit = 0; unit < SASS_UNITS; unit++) {
    if (units_have(read, unit))
      PUSH(code->arena, code->mentions, (SassMention){nowhere, (uint16_t)unit, OPERAND_IMPLICIT});
    if (units_have(written, unit))
      PUSH(code->arena, code->mentions, (SassMention){nowhere, (uint16_t)unit, def});
  }
  statement->mention_count = code->mentions.count - statement->first_mention;
}

static bool calls_subroutine(const SassCode *code, const CodeBlock *block, Id id) {
  return id + 1 == block->end && code->statements.items[id].action == SASS_CALLS && block->taken != NO_ID;
}

// `unread` has what was written and not read since, which must be meant for the other function.
static void complete_by_convention(SassCode *code, SassStatement *statement, const Units *unread) {
  bool is_call = statement->action == SASS_CALLS;
  Units read = {0}, written = {0};
  for (uint32_t unit = FIRST_ARGUMENT; unit < FIRST_UNIFORM; unit++) {
    bool is_passed = !is_call || unit < FIRST_KEPT || unit / 2 == RETURN_ADDRESS / 2;
    units_set(&read, unit, is_passed && units_have(unread, unit));
    units_set(&written, unit, is_call && unit < FIRST_KEPT);
  }
  imply(code, statement, &read, &written);
}

static void complete_outer_calls(SassCode *code) {
  Units unread = {0};
  for (Id block = 0; block < code->blocks.count; block++)
    for (Id id = code->blocks.items[block].first; id < code->blocks.items[block].end; id++) {
      SassStatement *statement = &code->statements.items[id];
      const SassMention *mentions = sass_mentions(code, statement);
      for (uint32_t def = 0; def <= OPERAND_DEF; def++)
        for (uint32_t i = 0; i < statement->mention_count; i++)
          if ((mentions[i].flags & OPERAND_DEF) == def)
            units_set(&unread, mentions[i].unit, def);
      if (statement->action == SASS_CALLS ? !calls_subroutine(code, &code->blocks.items[block], id)
                                          : statement->action == SASS_RETURNS && !statement->routine) {
        complete_by_convention(code, statement, &unread);
        unread = (Units){0};
      }
    }
}

static void survey_block(const SassCode *code, BlockUse *uses, Id block) {
  const CodeBlock *range = &code->blocks.items[block];
  BlockUse *use = &uses[block];
  bool starts_routine =
      range->first < range->end && code->statements.items[range->first].routine == range->first;
  use->entry = !block || starts_routine ? block : uses[block - 1].entry;
  use->callee =
      range->first < range->end && calls_subroutine(code, range, range->end - 1) ? range->taken : NO_ID;
  for (Id id = range->first; id < range->end; id++) {
    const SassStatement *statement = &code->statements.items[id];
    const SassMention *mentions = sass_mentions(code, statement);
    for (uint32_t i = 0; i < statement->mention_count; i++)
      if (!(mentions[i].flags & OPERAND_DEF) && !units_have(&use->ended, mentions[i].unit))
        units_set(&use->read_first, mentions[i].unit, true);
    for (uint32_t i = 0; i < statement->mention_count; i++) {
      if (mentions[i].flags & OPERAND_DEF)
        units_set(&uses[use->entry].written, mentions[i].unit, true);
      if ((mentions[i].flags & (OPERAND_DEF | OPERAND_PARTIAL)) == OPERAND_DEF)
        units_set(&use->ended, mentions[i].unit, true);
    }
  }
}

// Walks the subroutines depth first, so that each also gets what its callees write.
static void follow_calls(SassCode *code, BlockUse *uses) {
  IdArray path = {0}; // The block that each subroutine on the path has come to.
  PUSH(code->arena, path, 0);
  uses[0].visit = 1;
  while (path.count) {
    Id block = LAST(path), entry = uses[block].entry, callee = uses[block].callee;
    if (callee != NO_ID && !uses[callee].visit && uses[callee].entry == callee) {
      uses[callee].visit = 1;
      PUSH(code->arena, path, callee);
      continue;
    }
    if (callee != NO_ID && uses[callee].visit == 1) {
      code->blocks.items[block].taken = NO_ID;
      code->figures->values[NVIDIA_STACK_GROWS] = 1;
    } else if (callee != NO_ID) {
      add_all(&uses[entry].written, &uses[callee].written);
    }
    if (block + 1 < code->blocks.count && uses[block + 1].entry == entry) {
      LAST(path)++;
    } else {
      uses[entry].visit = 2;
      path.count--;
    }
  }
}

static bool has_return(const SassCode *code, const CodeBlock *block) {
  for (Id id = block->first; id < block->end; id++)
    if (code->statements.items[id].action == SASS_RETURNS)
      return true;
  return false;
}

static bool update_block(const SassCode *code, BlockUse *uses, Id id) {
  const CodeBlock *block = &code->blocks.items[id];
  BlockUse *use = &uses[id];
  Units live_out = block->next == NO_ID ? (Units){0} : uses[block->next].live_in;
  bool changed = false;
  if (use->callee != NO_ID) {
    BlockUse *callee = &uses[use->callee];
    Units after = live_out;
    changed = add_within(&callee->results, &after, &callee->written);
    live_out = callee->live_in;
    add_outside(&live_out, &after, &callee->written);
  } else if (block->taken != NO_ID) {
    add_all(&live_out, &uses[block->taken].live_in);
  }
  if (use->entry && has_return(code, block))
    add_all(&live_out, &uses[use->entry].results);
  changed |= add_all(&use->live_in, &use->read_first);
  return add_outside(&use->live_in, &live_out, &use->ended) || changed;
}

static void solve(const SassCode *code, BlockUse *uses) {
  for (bool changed = true; changed;) {
    changed = false;
    count_steps(code->arena, code->statements.count);
    for (Id i = 0; i < code->table_edges.count; i++) {
      BlockUse *from = &uses[code->table_edges.items[i].from];
      changed |= add_outside(&from->live_in, &uses[code->table_edges.items[i].to].live_in, &from->ended);
    }
    for (Id id = code->blocks.count; id-- > 0;)
      changed |= update_block(code, uses, id);
  }
}

void complete_sass_calls(SassCode *code) {
  complete_outer_calls(code);
  if (!code->statements.count || !LAST(code->statements).routine)
    return;
  BlockUse *uses = NEW_ARRAY(code->arena, BlockUse, code->blocks.count);
  for (Id block = 0; block < code->blocks.count; block++)
    survey_block(code, uses, block);
  follow_calls(code, uses);
  solve(code, uses);
  for (Id block = 0; block < code->blocks.count; block++) {
    const CodeBlock *range = &code->blocks.items[block];
    const BlockUse *use = &uses[block];
    for (Id id = range->first; id < range->end; id++)
      if (use->entry && code->statements.items[id].action == SASS_RETURNS)
        imply(code, &code->statements.items[id], &uses[use->entry].results, &(Units){0});
    if (use->callee == NO_ID)
      continue;
    Units results = {0};
    if (range->next != NO_ID)
      add_within(&results, &uses[range->next].live_in, &uses[use->callee].written);
    imply(code, &code->statements.items[range->end - 1], &uses[use->callee].live_in, &results);
  }
}
