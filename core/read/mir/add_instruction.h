// From the syntax of an instruction to its entries in the function.
#ifndef NEXTUSE_READ_MIR_ADD_INSTRUCTION_H
#define NEXTUSE_READ_MIR_ADD_INSTRUCTION_H

#include "read/mir/code_state.h"

// Adds the instruction that `code->syntax` holds to the function.
void add_instruction(Code *code, bool bundled);

#endif
