// LLVM's own spelling of the parts of an instruction that are not registers.
#ifndef NEXTUSE_LLVM_PRINT_SPELLING_H
#define NEXTUSE_LLVM_PRINT_SPELLING_H

#include "read/mir/module.h"

// Writes "<regmask $a $b ...>" for a name such as "csr_amdgpu". False when it names no mask.
bool put_register_mask(Buffer *out, Text name);
// In LLVM's order, each with a space after it.
void put_instruction_flags(Buffer *out, Text flags);
// With the " :: " before them, if there are any.
void put_memory_operands(Buffer *out, Text operands);

// "kernel.cl:8:3 @[ main.cl:2:1 ]", for what follows "debug-location".
void put_debug_location(Buffer *out, const Module *module, Text location);

// The operands of inline assembly are words in LLVM 23, and were numbers before.
// The one after the string: " [sideeffect] [attdialect]".
void put_asm_effects(Buffer *out, Text operand);
// "$0:[regdef:VGPR_32]". Gives how many operands it describes, or 0 when it does not say.
uint32_t put_asm_descriptor(Buffer *out, Text operand, uint32_t index);

#endif
