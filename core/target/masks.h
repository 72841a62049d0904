// What a call keeps of the caller's registers.
#ifndef NEXTUSE_TARGET_MASKS_H
#define NEXTUSE_TARGET_MASKS_H

#include "target/register_file.h"

// By bank and number. A call may keep only the low part of a register.
typedef struct {
  Lanes lanes[BANK_REG][MOST_IN_SET];
  uint32_t bits[BANK_REG][MOST_IN_SET];
  bool assumed; // The text does not tell all of it, and the machine's usual convention stands in.
} KeptRegisters;

// The mask is a name such as "csr_64", a "CustomRegMask($rbx,$rbp)" or a dump's "<regmask $rbx ...>".
// The file must have conventions.
void find_kept_registers(const RegisterFile *file, Text mask, KeptRegisters *kept);

#endif
