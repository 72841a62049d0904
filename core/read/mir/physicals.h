// Decides which of the physical registers in the text are analysed, and as which of the machine's.
#ifndef NEXTUSE_READ_MIR_PHYSICALS_H
#define NEXTUSE_READ_MIR_PHYSICALS_H

#include "read/mir/reader.h"

// They are analysed only in the banks that have no virtual register.
void settle_physicals(Reader *reader, const bool *has_virtual);
// The register that stands for one of a physical symbol's `range`, or NO_ID if that one is reserved.
Id physical_member(const Reader *reader, const Symbol *symbol, uint32_t index);

#endif
