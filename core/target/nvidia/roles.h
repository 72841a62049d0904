// What an instruction of SASS writes and reads. Its text names only the first register of each operand, and
// does not mark results, so both come from the opcode. tests/nvidia holds this against nvdisasm's own
// account.
#ifndef NEXTUSE_TARGET_NVIDIA_ROLES_H
#define NEXTUSE_TARGET_NVIDIA_ROLES_H

#include "support/map.h"

typedef enum { SASS_R, SASS_P, SASS_UR, SASS_UP, SASS_FILE_COUNT } SassFile;

// A register as an instruction names it.
typedef struct {
  Text text;   // "R4".
  Text suffix; // ".64", ".F32x2.HI_LO".
  Text space;  // The word before its brackets: "desc", "tmem", "c".
  SassFile file;
  uint32_t number;
  uint32_t operand; // Which of the instruction's operands it stands in.
  bool is_constant; // RZ, URZ, PT or UPT.
  bool in_brackets;

  // These are filled in by find_sass_roles.
  uint32_t width;
  bool written, read;
} SassRegister;

enum { MOST_SASS_OPERANDS = 16 };

typedef struct {
  Text opcode; // With its modifiers: "LDG.E.128".
  Text operands[MOST_SASS_OPERANDS];
  SassRegister registers[MOST_SASS_OPERANDS];
  uint32_t operand_count, register_count;
} SassInstruction;

typedef enum {
  SASS_UNKNOWN, // Its roles are a guess that ends no value: the first register is read, and may be written.
  SASS_COMPUTES,
  SASS_MOVES, // A copy when it reads one register plainly, and a constant when it reads none.
  SASS_LOADS,
  SASS_STORES,
  SASS_UPDATES,
  SASS_BRANCHES,
  SASS_BRANCHES_BY_TABLE,
  SASS_CALLS,
  SASS_RETURNS,
  SASS_EXITS,
} SassAction;

// `stem` is an opcode without its modifiers.
bool is_sass_opcode(Text stem);

// Remembers what has been looked up. `(SassOpcodes){name_map(arena)}` is new.
typedef struct {
  NameMap family_by_stem;
} SassOpcodes;

SassAction find_sass_roles(SassOpcodes *opcodes, SassInstruction *instruction);

#endif
