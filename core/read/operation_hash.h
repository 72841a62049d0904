// What an instruction does, whatever registers it does that to.
#ifndef NEXTUSE_READ_OPERATION_HASH_H
#define NEXTUSE_READ_OPERATION_HASH_H

#include "ir/function.h"

// A hash of its opcode and constants, which two runs of a compiler spell alike.
uint64_t operation_hash(const Function *function, const Instruction *instruction);

#endif
