#include "read/assembly/amdgpu/control.h"

static Control control_of(Action action) {
  switch (action) {
  case ACTION_PAD:
    return CONTROL_PADS;
  case ACTION_BRANCH_IF:
    return CONTROL_BRANCHES_IF;
  case ACTION_BRANCH:
    return CONTROL_BRANCHES;
  case ACTION_SET_PC:
    return CONTROL_JUMPS_FAR;
  case ACTION_END:
    return CONTROL_ENDS;
  default:
    return CONTROL_GOES_ON;
  }
}

void cut_into_blocks(Code *code, Arena *lasting) {
  Arena *scratch = arena_new(code->arena);
  uint32_t count = code->statements.count;
  Step *steps = NEW_ARRAY(scratch, Step, count);
  for (Id i = 0; i < count; i++) {
    const Statement *statement = &code->statements.items[i];
    bool jumps = statement->action > ACTION_CALL && statement->target != NO_ID;
    steps[i] = (Step){statement->line, jumps ? &code->targets.items[statement->target] : NULL,
                      statement->address, statement->has_address, control_of(statement->action)};
  }
  const AssemblyBody *body = code->body;
  CodeOutline outline = {body->code, body->name, steps, count, code->labels, body->closed};
  code->blocks = find_blocks(code->arena, lasting, &outline, &code->not_whole, code->diagnostics);
  for (Id i = 0; i < count; i++)
    if (steps[i].control == CONTROL_BRANCHES)
      code->statements.items[i].action = ACTION_BRANCH;
  arena_free(scratch);
}
