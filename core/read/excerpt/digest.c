#include "read/excerpt/digest.h"

#include "support/map.h"

static uint32_t with_numbers(uint32_t hash, const uint32_t *numbers, size_t count) {
  for (size_t i = 0; i < count; i++)
    hash = ((hash << 5 | hash >> 27) ^ numbers[i]) * 0x9e3779b1U;
  return hash;
}

#define WITH_NUMBERS(hash, ...)                                                                              \
  with_numbers(hash, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

static uint32_t with_instruction(uint32_t hash, const Instruction *instruction) {
  hash = text_hash(text_hash(hash, instruction->text), instruction->callee);
  for (const SourceLocation *link = &instruction->source; link; link = link->inlined_at)
    hash = WITH_NUMBERS(text_hash(hash, link->file), link->line, link->column);
  return WITH_NUMBERS(hash, instruction->kinds, instruction->operand_count, instruction->access_count,
                      instruction->bundled);
}

static uint32_t with_code(uint32_t hash, const Function *function) {
  for (Id i = 0; i < function->blocks.count; i++) {
    const Block *block = &function->blocks.items[i];
    // Not its name, since one without a label is called after its line.
    hash = WITH_NUMBERS(hash, block->instruction_count);
    hash = with_numbers(hash, block->successors.items, block->successors.count);
  }
  for (Id i = 0; i < function->instructions.count; i++)
    hash = with_instruction(hash, &function->instructions.items[i]);
  for (Id i = 0; i < function->operands.count; i++)
    hash = WITH_NUMBERS(hash, function->operands.items[i].reg, function->operands.items[i].flags);
  for (Id i = 0; i < function->registers.count; i++) {
    const Register *reg = &function->registers.items[i];
    hash = WITH_NUMBERS(text_hash(text_hash(hash, reg->name), reg->class_name), reg->bits, reg->starts_empty);
  }
  for (Id i = 0; i < function->slots.count; i++)
    hash = WITH_NUMBERS(hash, function->slots.items[i].size, function->slots.items[i].use);
  return hash;
}

uint32_t function_digest(const FunctionSource *source, const Function *function) {
  // Fragments are numbered by their place.
  uint32_t hash = text_starts_with(source->name, "fragment") ? 0 : text_hash(0, source->name);
  hash = WITH_NUMBERS(text_hash(hash, source->pass), source->cut);
  if (!function)
    return hash;
  hash = text_hash(text_hash(hash, function->target), function->cpu);
  hash = WITH_NUMBERS(hash, function->language, function->wave_size, function->lost_lines,
                      function->not_whole.reason != NULL, is_ssa(function), function->has_prologue);
  for (Id i = 0; i < function->properties.count; i++)
    hash = text_hash(text_hash(hash, function->properties.items[i].key), function->properties.items[i].value);
  return with_code(hash, function);
}
