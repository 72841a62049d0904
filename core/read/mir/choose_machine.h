// Which machine a function is for, from what the text says or else from what its code shows.
#ifndef NEXTUSE_READ_MIR_CHOOSE_MACHINE_H
#define NEXTUSE_READ_MIR_CHOOSE_MACHINE_H

#include "read/mir/reader.h"

void choose_machine(Reader *reader, ReadOptions options);

#endif
