#include "read/assembly/amdgpu/clauses.h"

enum { SPILL_KINDS = INSTRUCTION_SPILL | INSTRUCTION_RELOAD, MOST_MEMBERS = 64 };

typedef struct {
  Code *code;
  IdArray untold;         // Members that may be spills, although no comment says so.
  IdArray in_bare_clause; // Likewise, where the s_clause has no comment either.
  bool some_clause_is_commented;
} Clauses;

uint32_t commented_spill(Text comment, uint32_t *bytes) {
  if (!take_number(&comment, bytes) || !eat(&comment, "-byte "))
    return 0;
  eat(&comment, "Folded ");
  return eat(&comment, "Spill") ? INSTRUCTION_SPILL : eat(&comment, "Reload") ? INSTRUCTION_RELOAD : 0;
}

static uint32_t kind_if_spill(const Statement *statement) {
  return statement->action == ACTION_STORE ? INSTRUCTION_SPILL : INSTRUCTION_RELOAD;
}

static bool may_be_spill(const Statement *statement) {
  return statement->storage.position == IN_SCRATCH && statement->storage.is_known &&
         !(statement->kinds & SPILL_KINDS);
}

// Gives the statement after its last member.
static Id read_clause(Clauses *clauses, Id clause) {
  Code *code = clauses->code;
  Statement *statements = code->statements.items;
  AssemblyLine parts = split_assembly_line(statements[clause].line->text);
  int64_t last_member = 0;
  take_integer(&parts.rest, &last_member);
  Id end = MIN(clause + 2 + (uint32_t)last_member % MOST_MEMBERS, code->statements.count);
  uint32_t stated = 0, found = 0, kind = commented_spill(parts.comment, &stated);
  clauses->some_clause_is_commented |= kind != 0;
  for (Id i = clause + 1; i < end; i++)
    if (may_be_spill(&statements[i]) && kind_if_spill(&statements[i]) == kind)
      found += statements[i].storage.size;
  for (Id i = clause + 1; i < end; i++) {
    if (!may_be_spill(&statements[i]))
      continue;
    if (kind_if_spill(&statements[i]) == kind && found <= stated)
      statements[i].kinds |= kind;
    else if (kind)
      PUSH(code->arena, clauses->untold, i);
    else
      PUSH(code->arena, clauses->in_bare_clause, i);
  }
  return end;
}

static uint64_t word_key(Storage storage, uint32_t word) {
  uint32_t offset = (uint32_t)storage.offset / 4 + word;
  return ((uint64_t)(uint32_t)storage.wave_offset << 32 | offset) ^ (uint64_t)storage.base << 54;
}

NumberMap find_scratch_words(const Code *code, uint32_t kinds) {
  NumberMap words = {.arena = code->arena};
  for (Id i = 0; i < code->statements.count; i++) {
    const Statement *statement = &code->statements.items[i];
    if (statement->storage.position == IN_SCRATCH && statement->kinds & kinds)
      for (uint32_t word = 0; 4 * word < statement->storage.size; word++)
        number_map_set(&words, word_key(statement->storage, word), i);
  }
  return words;
}

bool touches_words(const NumberMap *words, Storage storage) {
  for (uint32_t word = 0; 4 * word < storage.size; word++)
    if (number_map_get(words, word_key(storage, word)) != NO_ID)
      return true;
  return false;
}

void mark_spills_in_clauses(Code *code) {
  // A disassembly has no comments to complete, and the analysis of spills knows that.
  if (code->body->disassembled)
    return;
  Clauses clauses = {.code = code};
  for (Id i = 0; i < code->statements.count;)
    i = text_is(code->statements.items[i].mnemonic->stem, "s_clause") ? read_clause(&clauses, i) : i + 1;
  for (uint32_t i = 0; !clauses.some_clause_is_commented && i < clauses.in_bare_clause.count; i++)
    PUSH(code->arena, clauses.untold, clauses.in_bare_clause.items[i]);
  if (!clauses.untold.count)
    return;

  NumberMap spill_words = find_scratch_words(code, SPILL_KINDS);
  for (uint32_t i = 0; i < clauses.untold.count; i++) {
    Statement *statement = &code->statements.items[clauses.untold.items[i]];
    bool shares_slot = touches_words(&spill_words, statement->storage);
    statement->kinds |= shares_slot ? kind_if_spill(statement) : INSTRUCTION_UNMARKED;
  }
}
