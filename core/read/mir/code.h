// Reads a function's blocks and instructions, a line at a time.
#ifndef NEXTUSE_READ_MIR_CODE_H
#define NEXTUSE_READ_MIR_CODE_H

#include "read/mir/reader.h"

void read_code(Reader *reader);

#endif
