#include "read/operation_hash.h"

#include "support/hash.h"

// Liveness flags and block numbers change without the instruction becoming another.
static bool is_incidental(Text word) {
  return text_is(word, "killed") || text_is(word, "dead") || text_is(word, "renamable") ||
         text_starts_with(word, "%bb.");
}

uint64_t operation_hash(const Function *function, const Instruction *instruction) {
  const Operand *operand = function->operands.items + instruction->first_operand;
  const Operand *last = operand + instruction->operand_count;
  uint64_t hash = 1;
  for (const char *at = instruction->text.start, *end = at + instruction->text.length; at < end; at++) {
    const char *start = at;
    while (at < end && *at != ' ' && *at != '\t' && *at != ',')
      at++;
    Text word = text_between(start, at);
    // Memory operands and debug locations follow, and they have numbers of the module's.
    if (text_is(word, "::") || text_starts_with(word, "debug-"))
      break;
    while (operand < last && operand->text.start + operand->text.length <= start)
      operand++;
    if (!is_incidental(word) && (operand == last || at <= operand->text.start))
      hash = mix_text(hash, word);
  }
  return hash;
}
