// From one instruction's text to what it writes, reads and does.
#ifndef NEXTUSE_READ_ASSEMBLY_SASS_STATEMENT_H
#define NEXTUSE_READ_ASSEMBLY_SASS_STATEMENT_H

#include "read/assembly/sass/code.h"

// The statement has its text. Its mentions are added to the code's. False when it is not well formed.
bool read_sass_statement(SassCode *code, SassOpcodes *opcodes, SassStatement *statement);

#endif
