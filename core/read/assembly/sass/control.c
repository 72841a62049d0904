#include "read/assembly/sass/control.h"

#include "read/assembly/words.h"

typedef struct {
  SassCode *code;
  NameMap statement_by_label;
  NumberMap statement_by_address, system_calls;
} Joiner;

static Id statement_at(const Joiner *joiner, const Target *target) {
  return target->has_address ? number_map_get(&joiner->statement_by_address, target->address)
                             : name_map_get(&joiner->statement_by_label, target->name);
}

// To leave a long loop, ptxas may call the instruction after the branch back, and never return.
static bool only_skips_branch(const SassCode *code, Id call, Id target) {
  return target == call + 2 && code->statements.items[call].is_conditional &&
         code->statements.items[call + 1].action == SASS_BRANCHES;
}

// Gives the first statement of the subroutine that it calls, or NO_ID.
static Id sort_call(const Joiner *joiner, Id id) {
  SassCode *code = joiner->code;
  SassStatement *call = &code->statements.items[id];
  Id target = text_find(call->opcode, ".ABS") ? NO_ID : statement_at(joiner, &call->target);
  if (target && target < code->statements.count) {
    if (!only_skips_branch(code, id, target))
      return target;
    call->action = SASS_BRANCHES;
  } else if (!is_system_function(call->target.name) &&
             !(call->has_address && number_map_get(&joiner->system_calls, call->address) != NO_ID)) {
    call->kinds |= INSTRUCTION_CALL;
    call->target.name = target ? call->target.name : code->body->name;
  }
  return NO_ID;
}

static Step step_of(const SassStatement *statement, bool calls_subroutine) {
  Step step = {statement->line, NULL, statement->address, statement->has_address, CONTROL_GOES_ON};
  if (statement->action == SASS_BRANCHES || calls_subroutine) {
    step.target = &statement->target;
    step.control = statement->is_conditional || calls_subroutine ? CONTROL_BRANCHES_IF : CONTROL_BRANCHES;
  } else if (statement->action > SASS_BRANCHES && statement->action != SASS_CALLS &&
             !statement->is_conditional) {
    step.control = CONTROL_ENDS;
  }
  return step;
}

static Step *make_steps(const Joiner *joiner) {
  SassCode *code = joiner->code;
  SassStatement *statements = code->statements.items;
  Step *steps = NEW_ARRAY(code->arena, Step, code->statements.count);
  for (Id id = 0; id < code->statements.count; id++) {
    Id routine = statements[id].action == SASS_CALLS ? sort_call(joiner, id) : NO_ID;
    if (routine != NO_ID)
      statements[routine].routine = routine;
    steps[id] = step_of(&statements[id], routine != NO_ID);
  }
  for (Id id = 1; id < code->statements.count; id++)
    statements[id].routine = MAX(statements[id].routine, statements[id - 1].routine);
  return steps;
}

// nvdisasm lists them: (*"BRANCH_TARGETS .L_x_43,.L_x_44"*).
static bool add_listed_edges(const Joiner *joiner, const Id *block_of, Id id) {
  SassCode *code = joiner->code;
  Text list = code->statements.items[id].note;
  if (!eat_through(&list, "BRANCH_TARGETS "))
    return false;
  do {
    Id target = name_map_get(&joiner->statement_by_label, take_symbol(&list));
    if (target < code->statements.count)
      PUSH(code->arena, code->table_edges, (SassEdge){block_of[id], block_of[target]});
    else
      note_violation(&code->not_whole, "a branch leads out of the input",
                     sass_position(code, code->statements.items[id].line));
  } while (eat_char(&list, ','));
  return true;
}

// A block that nothing else leads to is taken for a case of the last table before it.
static void guess_table_edges(SassCode *code, const bool *is_unlisted) {
  bool *is_reached = NEW_ARRAY(code->arena, bool, code->blocks.count);
  for (Id id = 0; id < code->blocks.count; id++) {
    if (code->blocks.items[id].next != NO_ID)
      is_reached[code->blocks.items[id].next] = true;
    if (code->blocks.items[id].taken != NO_ID)
      is_reached[code->blocks.items[id].taken] = true;
  }
  for (Id id = 0, table = NO_ID; id < code->blocks.count; id++) {
    if (table != NO_ID && !is_reached[id])
      PUSH(code->arena, code->table_edges, (SassEdge){table, id});
    table = is_unlisted[id] ? id : table;
  }
}

static void join_tables(const Joiner *joiner) {
  SassCode *code = joiner->code;
  Id *block_of = new_ids(code->arena, code->statements.count);
  for (Id block = 0; block < code->blocks.count; block++)
    for (Id id = code->blocks.items[block].first; id < code->blocks.items[block].end; id++)
      block_of[id] = block;
  bool *is_unlisted = NEW_ARRAY(code->arena, bool, code->blocks.count);
  const SassStatement *first_unlisted = NULL;
  for (Id id = 0; id < code->statements.count; id++)
    if (code->statements.items[id].action == SASS_BRANCHES_BY_TABLE &&
        !add_listed_edges(joiner, block_of, id)) {
      is_unlisted[block_of[id]] = true;
      first_unlisted = first_unlisted ? first_unlisted : &code->statements.items[id];
    }
  if (!first_unlisted)
    return;
  guess_table_edges(code, is_unlisted);
  diagnose(code->diagnostics, NU_WARNING, sass_position(code, first_unlisted->line),
           "the input does not list where this branch by a table leads, so that is guessed, and loops and "
           "pressure may "
           "be off; give the cubin, or nvdisasm's output");
}

void find_sass_blocks(SassCode *code) {
  Joiner joiner = {code, name_map(code->arena), {.arena = code->arena}, {.arena = code->arena}};
  for (Id i = 0; i < code->labels.count; i++)
    name_map_set(&joiner.statement_by_label, code->labels.items[i].name, code->labels.items[i].statement);
  for (Id id = 0; id < code->statements.count; id++)
    if (code->statements.items[id].has_address)
      number_map_set(&joiner.statement_by_address, code->statements.items[id].address, id);
  for (Id i = 0; i < code->figures->system_calls.count; i++)
    number_map_set(&joiner.system_calls, code->figures->system_calls.items[i], 0);
  CodeOutline outline = {code->body->lines,      code->body->name, make_steps(&joiner),
                         code->statements.count, code->labels,     code->has_end};
  code->blocks = find_blocks(code->arena, code->lasting, &outline, &code->not_whole, code->diagnostics);
  join_tables(&joiner);
}
