#include "read/assembly/amdgpu/losses.h"

#include "read/assembly/amdgpu/clauses.h"
#include "read/assembly/amdgpu/sizes.h"

static void report_loss(Code *code, Position position, const char *reason) {
  if (!code->not_whole.reason)
    diagnose(code->diagnostics, NU_WARNING, position, "'%.*s' is not whole: %s", TEXT_ARGS(code->body->name),
             reason);
  note_violation(&code->not_whole, reason, position);
}

static void check_end(Code *code) {
  const AssemblyBody *body = code->body;
  if (body->cut.reason)
    report_loss(code, body->cut.position, body->cut.reason);
  if (!code->statements.count)
    return;
  Position end = line_position(code, LAST(code->statements).line);
  if (body->compiled && !body->closed)
    report_loss(code, end, "its end is cut off");
  // Code that is never reached may follow the last return, but some instruction must end the function.
  for (Id i = 0; i < code->statements.count; i++) {
    const Statement *statement = &code->statements.items[i];
    if (statement->action == ACTION_CALL || !action_falls_through(statement->action) ||
        text_is(statement->mnemonic->stem, "s_trap"))
      return;
  }
  if (body->compiled || body->disassembled)
    report_loss(code, end, "the code stops before the function ends");
}

static void check_addresses(Code *code) {
  uint64_t expected = 0;
  bool expects = false;
  for (Id i = 0; i < code->statements.count; i++) {
    const Statement *statement = &code->statements.items[i];
    if (expects && (!statement->has_address || statement->address != expected))
      report_loss(code, line_position(code, statement->line), "there is a gap in its addresses");
    // llvm-objdump leaves out the zeros that may fill the space after a jump.
    expects = action_falls_through(statement->action) && statement->action != ACTION_PAD && statement->size;
    expected = statement->address + statement->size;
  }
}

// The compiler only estimates the size of inline assembly, and counts the padding that aligns a loop.
static bool has_plain_size(const Code *code) {
  CleanLines lines = code->body->code;
  for (uint32_t i = 0; i < lines.count; i++)
    if (is_listed(lines.items[i].text, ";;#ASMSTART* .p2align*"))
      return false;
  return is_listed(cpu_of(code->body), "gfx9* gfx10* gfx11* gfx120*");
}

static void check_size(Code *code) {
  // Compilers differ by a few bytes in how they count what they have not yet encoded.
  enum { SLACK_BYTES = 16, SLACK_SHARE = 64 };
  const AssemblyBody *body = code->body;
  for (uint32_t i = 0; i < body->properties.count; i++) {
    Property property = body->properties.items[i];
    uint32_t stated;
    if (!text_is(property.key, "codeLenInByte") || !take_number(&property.value, &stated) ||
        !has_plain_size(code))
      continue;
    uint64_t size = 0;
    for (Id k = 0; k < code->statements.count; k++) {
      const Statement *statement = &code->statements.items[k];
      // On gfx10 a branch is counted with an s_nop that it may need.
      size += encoded_size(code, statement) + (statement->action > ACTION_CALL ? 4 : 0);
    }
    if (stated > size + SLACK_BYTES + size / SLACK_SHARE)
      report_loss(code, property.position, "it has less code than the compiler counted");
  }
}

static void check_reloads(Code *code) {
  for (Id i = 0; i < code->statements.count; i++) {
    const Statement *statement = &code->statements.items[i];
    // Such a store may have gone anywhere.
    if (statement->storage.position == IN_SCRATCH && statement->action == ACTION_STORE &&
        (!statement->storage.is_known || statement->storage.base))
      return;
  }
  NumberMap stored = find_scratch_words(code, INSTRUCTION_STORE);
  for (Id i = 0; i < code->statements.count; i++) {
    const Statement *statement = &code->statements.items[i];
    Storage storage = statement->storage;
    if (statement->kinds & INSTRUCTION_RELOAD && storage.position == IN_SCRATCH && storage.is_known &&
        !storage.base && !touches_words(&stored, storage))
      report_loss(code, line_position(code, statement->line), "it reloads what it never stored");
  }
}

void find_losses(Code *code) {
  check_end(code);
  if (code->not_whole.reason || !code->statements.count)
    return;
  if (code->body->disassembled) {
    check_addresses(code);
  } else {
    check_reloads(code);
    check_size(code);
  }
}
