// Yes-or-no answers about the blocks before one target, indexed by how far before it they are in
// a topological order. It grows as far as questions go, so memory follows the live ranges and
// not the square of the blocks.
#ifndef NEXTUSE_LLVM_MODEL_ANSWERS_H
#define NEXTUSE_LLVM_MODEL_ANSWERS_H

#include "support/array.h"

#include <string.h>

typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } Answer;

// All zeros knows nothing.
typedef struct {
  uint8_t *items;
  uint32_t count;
} Answers;

static inline Answer answer_at(const Answers *answers, uint32_t index) {
  return index < answers->count ? (Answer)answers->items[index] : ANSWER_UNKNOWN;
}

static inline void make_room_for_answer(Arena *arena, Answers *answers, uint32_t index) {
  if (index >= answers->count) {
    uint32_t count = MAX(index + 8, answers->count * 2);
    answers->items = arena_resize(arena, answers->items, answers->count, count, 1);
    memset(answers->items + answers->count, ANSWER_UNKNOWN, count - answers->count);
    answers->count = count;
  }
}

static inline void set_answer(Arena *arena, Answers *answers, uint32_t index, bool yes) {
  make_room_for_answer(arena, answers, index);
  answers->items[index] = yes ? ANSWER_YES : ANSWER_NO;
}

#endif
