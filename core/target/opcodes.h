// What MIR's opcodes do, as far as their operands do not show it.
#ifndef NEXTUSE_TARGET_OPCODES_H
#define NEXTUSE_TARGET_OPCODES_H

#include "target/machine.h"

typedef enum {
  OPCODE_COPY,            // Its first use goes to its def, if that use is a register.
  OPCODE_GATHER,          // It puts several registers side by side.
  OPCODE_CONSTANT,        // Whatever its operands are.
  OPCODE_MOVES_IMMEDIATE, // A constant, if its first operand is a number and it reads no register.
  OPCODE_LOAD,
  OPCODE_STORE,
  OPCODE_SPILL,      // Only the allocator makes it.
  OPCODE_USES_LANES, // Its stack object stands for lanes of a vector register that is chosen later.
  OPCODE_NAMES_LANE, // It stores to one lane of a vector register, or loads from one.
  OPCODE_FACT_COUNT,
} OpcodeFact;

// For each fact, NULL or the opcodes that have it, ending in NULL. A "*" stands for any text.
typedef struct OpcodeLists {
  const char *const *with_fact[OPCODE_FACT_COUNT];
} OpcodeLists;

typedef struct {
  bool has[OPCODE_FACT_COUNT];
} OpcodeFacts;

// It searches the lists, so ask once for each opcode.
OpcodeFacts opcode_facts(const Machine *machine, Text opcode);

extern const OpcodeLists AMDGPU_OPCODES, X86_OPCODES, AARCH64_OPCODES, RISCV_OPCODES, HEXAGON_OPCODES;

#endif
