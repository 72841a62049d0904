#include "read/assembly/amdgpu/calls.h"

#include "read/assembly/amdgpu/parse.h"

// The last of them holds the thread's id.
enum { ORDINARY_ARGUMENT_VGPRS = ARGUMENT_VGPRS - 1 };

// A call writes its return address to s[30:31], where a tail call passes its own on.
static bool is_argument(const Statement *call, uint32_t unit) {
  bool is_return_address = unit / 2 == (FIRST_SCALAR + 30) / 2;
  return (unit < ARGUMENT_VGPRS || unit - FIRST_SCALAR < ARGUMENT_SGPRS) &&
         !(is_return_address && call->action == ACTION_CALL);
}

// A value that waits in a register which the callee overwrites can only be meant for it.
static bool is_taken(const Footprint *callee, uint32_t unit, bool is_unread) {
  if (!callee)
    return is_unread;
  return has_unit(&callee->read_first, unit) || (is_unread && has_unit(&callee->written, unit));
}

// From v40 on, every other run of eight VGPRs; from a32 and from s30 on, all.
static bool is_kept_for_caller(uint32_t unit) {
  if (unit < FIRST_AGPR)
    return unit >= 40 && unit % 16 >= 8;
  return unit < FIRST_SCALAR ? unit >= FIRST_AGPR + 32 : unit >= FIRST_SCALAR + 30;
}

Footprint find_footprint(const Code *code) {
  Footprint footprint = {0};
  for (Id id = 0; id < code->statements.count; id++) {
    const Statement *statement = &code->statements.items[id];
    const Mention *mentions = mentions_of(code, statement);
    for (uint32_t i = 0; i < statement->mention_count; i++) {
      // A compiler starts to fill the lanes of a VGPR that holds nothing.
      bool is_idle =
          statement->action == ACTION_WRITE_LANE && mentions[i].position == 0 && code->body->declared;
      if (!(mentions[i].flags & OPERAND_DEF) && !is_idle && !has_unit(&footprint.written, mentions[i].unit))
        set_unit(&footprint.read_first, mentions[i].unit, true);
    }
    for (uint32_t i = 0; i < statement->mention_count; i++)
      if ((mentions[i].flags & (OPERAND_DEF | MENTION_POSSIBLE_RESULT)) == OPERAND_DEF)
        set_unit(&footprint.written, mentions[i].unit, true);
  }
  return footprint;
}

static bool leaves_function(const Statement *statement) {
  return statement->action == ACTION_CALL || (statement->action == ACTION_SET_PC && !statement->returns);
}

// A callee that calls others may pass any argument on, and get any result back, so it tells nothing.
static void learn_footprint(Arena *arena, AssemblyBody *callee) {
  Arena *scratch = arena_new(arena);
  Code code = {.arena = scratch, .body = callee, .diagnostics = &(Diagnostics){.arena = scratch}};
  bool tells = parse_code(&code) && !code.not_whole.reason;
  for (Id i = 0; tells && i < code.statements.count; i++)
    tells = !leaves_function(&code.statements.items[i]);
  callee->footprint_state = tells ? FOOTPRINT_KNOWN : FOOTPRINT_UNKNOWN;
  callee->footprint = find_footprint(&code);
  arena_free(scratch);
}

// NULL when the text does not have it.
static AssemblyBody *callee_at(const Listing *listing, const Target *target) {
  Id found = target->has_address ? number_map_get(&listing->by_address, target->address)
                                 : name_map_get(&listing->by_name, target->name);
  return found == NO_ID ? NULL : listing->bodies.items[found];
}

void mark_callees(Arena *arena, const AssemblyBody *caller) {
  Arena *scratch = arena_new(arena);
  Code code = {.arena = scratch, .body = caller, .diagnostics = &(Diagnostics){.arena = scratch}};
  parse_code(&code);
  for (Id i = 0; i < code.targets.count; i++) {
    AssemblyBody *callee = callee_at(caller->listing, &code.targets.items[i]);
    if (callee && callee != caller)
      callee->is_called = true;
  }
  arena_free(scratch);
}

// Also gives the target the callee's name. NULL when the text does not show what the callee does.
static const Footprint *footprint_of(Code *code, Target *target) {
  AssemblyBody *callee = callee_at(code->body->listing, target);
  if (!callee)
    return NULL;
  target->name = callee->name;
  if (callee->footprint_state == FOOTPRINT_NOT_SOUGHT)
    learn_footprint(code->arena, callee);
  return callee->footprint_state == FOOTPRINT_KNOWN ? &callee->footprint : NULL;
}

static void imply(Code *code, Statement *statement, uint32_t unit, uint32_t flags) {
  PUSH(code->arena, code->mentions,
       (Mention){
           .unit = (uint16_t)unit, .flags = (uint16_t)(flags | OPERAND_IMPLICIT), .halves = BOTH_HALVES});
  statement->mention_count++;
}

// `unread` has what was written and has not been read since, which must be meant for the other function.
static void complete(Code *code, Statement *statement, const UnitSet *unread) {
  // Its mentions move to the end, where more can be added.
  Id old_first = statement->first_mention;
  statement->first_mention = code->mentions.count;
  for (uint32_t i = 0; i < statement->mention_count; i++) {
    Mention mention = code->mentions.items[old_first + i];
    PUSH(code->arena, code->mentions, mention);
  }
  bool is_call = leaves_function(statement);
  const Footprint *callee = is_call ? footprint_of(code, &code->targets.items[statement->target]) : NULL;
  statement->kinds |= is_call ? INSTRUCTION_CALL : 0;

  // Values are passed in VGPRs from v0 up, with no gaps.
  uint32_t passed_count = callee ? 0 : is_call ? ORDINARY_ARGUMENT_VGPRS : ARGUMENT_VGPRS;
  while (passed_count && !has_unit(unread, passed_count - 1))
    passed_count--;
  for (uint32_t unit = 0; unit < ANALYSED_UNITS; unit++) {
    bool is_passed =
        is_call && is_argument(statement, unit) && is_taken(callee, unit, has_unit(unread, unit));
    bool is_restored =
        statement->action == ACTION_SET_PC && is_kept_for_caller(unit) && has_unit(unread, unit);
    if (unit < passed_count || is_passed || is_restored)
      imply(code, statement, unit, 0);
  }
  // A compiler that has seen the callee keeps values in any register that it leaves alone.
  for (uint32_t unit = 0; statement->action == ACTION_CALL && unit < ARGUMENT_VGPRS; unit++)
    if (!callee || has_unit(&callee->written, unit))
      imply(code, statement, unit, OPERAND_DEF | MENTION_POSSIBLE_RESULT);

  if (is_call && !callee && !code->has_unseen_callee) {
    code->has_unseen_callee = true;
    diagnose(
        code->diagnostics, NU_NOTE, line_position(code, statement->line),
        "the input does not show which registers this call takes and gives back, so they are inferred from "
        "the calling convention and the code around it");
  }
}

void complete_calls(Code *code) {
  UnitSet unread = {0};
  for (Id id = 0; id < code->statements.count; id++) {
    Statement *statement = &code->statements.items[id];
    const Mention *mentions = mentions_of(code, statement);
    for (uint32_t i = 0; i < statement->mention_count; i++)
      if (!(mentions[i].flags & OPERAND_DEF))
        set_unit(&unread, mentions[i].unit, false);
    if (statement->action == ACTION_CALL || statement->action == ACTION_SET_PC) {
      complete(code, statement, &unread);
      unread = (UnitSet){0};
      continue;
    }
    for (uint32_t i = 0; i < statement->mention_count; i++)
      if (mentions[i].flags & OPERAND_DEF)
        set_unit(&unread, mentions[i].unit, !(mentions[i].flags & OPERAND_CLOBBER));
  }
}
