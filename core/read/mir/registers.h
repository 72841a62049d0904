// Gives each virtual register its bank and lanes, and makes operands of the mentions of all that are
// analysed.
#ifndef NEXTUSE_READ_MIR_REGISTERS_H
#define NEXTUSE_READ_MIR_REGISTERS_H

#include "read/mir/reader.h"

void settle_registers(Reader *reader);
// Gives the builder's latest instruction the operands, if any, that one of `operands` stands for.
void add_operands_of(Reader *reader, Operand mention);

#endif
