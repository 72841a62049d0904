// Which variable each line of Python, or of a language like C, assigns to. Compilers leave no debug
// information for most arrays that they keep in registers, so this is often the only name to be had.
#ifndef NEXTUSE_READ_SOURCES_ASSIGNMENTS_H
#define NEXTUSE_READ_SOURCES_ASSIGNMENTS_H

#include "support/text.h"

// For each line: "acc" for `acc[i][j] += …`, and for the lines that continue that statement. Empty for a line
// that assigns to nothing or to several variables, and for another language.
const Text *find_assigned_names(Arena *arena, Text path, Text code, uint32_t line_count);

#endif
