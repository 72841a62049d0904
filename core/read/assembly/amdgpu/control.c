#include "read/assembly/amdgpu/control.h"

#include "read/assembly/amdgpu/sizes.h"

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

// A branch may give its target as a number of words, with no address anywhere in the text.
static bool counts_words(const Code *code, const Statement *statement, int64_t *words) {
  if ((statement->action != ACTION_BRANCH && statement->action != ACTION_BRANCH_IF) ||
      statement->has_address || code->targets.items[statement->target].name.length)
    return false;
  Text operand = statement->text;
  take_while(&operand, is_not_blank);
  skip_blanks(&operand);
  return take_integer(&operand, words);
}

static void place_numeric_branches(Code *code, Step *steps) {
  int64_t words;
  Id first = 0;
  while (first < code->statements.count && !counts_words(code, &code->statements.items[first], &words))
    first++;
  if (first == code->statements.count || code->body->disassembled)
    return;
  diagnose(code->diagnostics, NU_NOTE, line_position(code, steps[first].line),
           "this branch counts words, so its target is worked out from the usual size of each instruction");
  uint64_t address = 0;
  for (Id i = 0; i < code->statements.count; i++) {
    const Statement *statement = &code->statements.items[i];
    steps[i].has_address = true;
    steps[i].address = address;
    address += encoded_size(code, statement);
    if (counts_words(code, statement, &words))
      code->targets.items[statement->target] =
          (Target){.has_address = true, address_in_words(address, words)};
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
  place_numeric_branches(code, steps);
  const AssemblyBody *body = code->body;
  CodeOutline outline = {body->code, body->name, steps, count, code->labels, body->closed};
  code->blocks = find_blocks(code->arena, lasting, &outline, &code->not_whole, code->diagnostics);
  for (Id i = 0; i < count; i++)
    if (steps[i].control == CONTROL_BRANCHES)
      code->statements.items[i].action = ACTION_BRANCH;
  arena_free(scratch);
}
