// What a GPU's code object says of its kernels without a disassembler. Each vendor's reader fills this in.
#ifndef NEXTUSE_READ_BINARY_CODE_OBJECT_H
#define NEXTUSE_READ_BINARY_CODE_OBJECT_H

#include "read/binary/elf.h"
#include "support/buffer.h"

typedef struct {
  Text name;
  Id symbol;
  bool is_kernel;
  bool needs_code; // Its figures do not show that it is free of spills, with all that it calls.
} ObjectFunction;

typedef struct {
  Text target; // "gfx90a:xnack+", "sm_90a".
  ARRAY(ObjectFunction) functions;
  bool is_indivisible; // Its functions cannot be disassembled one by one.
  // A text that the core reads: alone, or after the disassembly of some or all of the functions.
  Buffer figures;
} CodeObject;

// Gives NULL, or what is wrong with the file. `object` is empty, and its buffer is ready.
typedef const char *CodeObjectReader(Arena *arena, const Elf *elf, CodeObject *object);

#endif
