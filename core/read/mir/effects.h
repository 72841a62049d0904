// Completes each instruction once the machine and the registers are known: its operands, its kinds,
// and which of its operands it moves to where.
#ifndef NEXTUSE_READ_MIR_EFFECTS_H
#define NEXTUSE_READ_MIR_EFFECTS_H

#include "read/mir/reader.h"

void complete_instructions(Reader *reader);

#endif
