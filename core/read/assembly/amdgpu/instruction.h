// From the operands of one instruction to what it reads and writes.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_INSTRUCTION_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_INSTRUCTION_H

#include "read/assembly/amdgpu/code.h"

// One instruction, or one half of "v_dual_… :: v_dual_…".
typedef struct {
  const Mnemonic *mnemonic;
  Text operand_text;
  OperandList operands;
  Roles roles;
} Operation;

// Fills in the operands and their roles. When the operands have a `fault`, the rest is of no use.
void parse_operation(Operation *operation);
// Whether an access to memory stops short, in its operands or in the comment that marks it as a spill.
bool is_clipped(const Operation *operation, Text line);
// Gives the latest statement its mentions and its kinds.
void add_operations(Code *code, const Operation *operations, uint32_t count);
// Marks the data that the latest statement carries to or from its `storage`.
void mark_stored_data(Code *code);

#endif
