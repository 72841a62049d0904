// The YAML around a function's body.
#ifndef NEXTUSE_READ_MIR_KEYS_H
#define NEXTUSE_READ_MIR_KEYS_H

#include "read/mir/reader.h"

// The string that a YAML scalar on one line stands for.
Text yaml_scalar(Arena *arena, Text scalar);
void read_keys(Reader *reader);

#endif
