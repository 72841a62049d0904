// What is known of each of LLVM's targets. A NULL target is one that is not known.
#ifndef NEXTUSE_TARGET_TARGET_H
#define NEXTUSE_TARGET_TARGET_H

#include "support/text.h"

// The lists are for is_listed.
typedef struct {
  const char *name;
  const char *architectures; // As triples spell it.
  const char *telltales;     // Classes, physical registers and opcodes that give it away.
  const char *barriers;      // Opcodes after which control never reaches the next block.
} Target;

const Target *amdgpu_target(void);
// "amdgcn" for "amdgcn-amd-amdhsa".
Text triple_architecture(Text triple);
const Target *target_of_triple(Text triple);
// The word is a class, an opcode, or a physical register without its sign.
const Target *target_suggested_by(Text word);
// Without a target: whether the opcode is a barrier on some target.
bool is_barrier(const Target *target, Text opcode);

#endif
