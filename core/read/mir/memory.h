// What follows the "::" of an instruction, such as "(store (s32) into %stack.3 + 4, addrspace 5)".
#ifndef NEXTUSE_READ_MIR_MEMORY_H
#define NEXTUSE_READ_MIR_MEMORY_H

#include "support/text.h"

typedef struct {
  bool loads, stores;
  Text stack_object; // "%stack.3", or empty when it is about other memory.
  // These two are only read for a stack object.
  uint32_t offset;
  uint32_t bytes; // 0 when unknown. For a scalable vector, its least size.
} MemoryOperand;

// Takes the first of a list that has been parsed. False when none is left.
bool take_memory_operand(Text *list, MemoryOperand *operand);

#endif
