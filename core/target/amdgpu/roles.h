// What an instruction of AMDGPU assembly does, and which of its operands it writes. The text does not
// say, so these are rules by family. docs/development/readers.md has their limits.
#ifndef NEXTUSE_TARGET_AMDGPU_ROLES_H
#define NEXTUSE_TARGET_AMDGPU_ROLES_H

#include "support/text.h"

typedef enum {
  ACTION_COMPUTE,
  ACTION_MOVE,
  ACTION_LOAD,
  ACTION_STORE,
  ACTION_ATOMIC,
  ACTION_WRITE_LANE,
  ACTION_READ_LANE,
  ACTION_PAD, // Does nothing, and fills the space between functions.
  ACTION_GET_PC,
  // These pass control elsewhere.
  ACTION_CALL,
  ACTION_BRANCH_IF,
  ACTION_BRANCH,
  ACTION_SET_PC, // A return, a long branch or a tail call.
  ACTION_END,
} Action;

static inline bool action_falls_through(Action action) {
  return action < ACTION_BRANCH;
}

// What follows from a mnemonic alone. Finding it takes a search, so a reader keeps the answers.
typedef struct {
  Text stem; // Without the name of its encoding, such as "_e32".
  Action action;
  uint8_t rule;
  bool known;         // Else its family's rule is a guess.
  bool indirect;      // It reaches registers that it does not name, or makes later instructions do so.
  bool dpp;           // It takes an operand from another thread.
  bool compares_exec; // It turns off the threads for which a comparison fails.
  bool saves_exec;    // It changes exec, and writes a mask to its result.
  bool addresses_scratch, addresses_buffer;
} Mnemonic;

// Whether the word starts as the mnemonics of some family do.
bool has_mnemonic_family(Text word);
// Quicker than describe_mnemonic, and gives ACTION_COMPUTE for all that come before ACTION_PAD.
Action control_action(Text mnemonic);
Mnemonic describe_mnemonic(Text mnemonic);

typedef enum { HALF_HIGH = 1, HALF_LOW = 2, BOTH_HALVES = 3 } Halves; // The lanes of a 32-bit register.

// Bit N of a mask stands for operand N.
typedef struct {
  uint32_t written, read;
  bool keeps;    // Some of a result's old bits may stay, although they are not read.
  Halves halves; // Of each register of a result.
} Roles;

// `operands` is all that follows the mnemonic, and has `operand_count` operands before its modifiers.
Roles operand_roles(const Mnemonic *mnemonic, Text operands, uint32_t operand_count);
// Whether a modifier such as "glc" stands among the operands. The list is as for is_listed.
bool has_modifier(Text operands, const char *list);

#endif
