// Functions' names, as the input has them and as the source does.
#ifndef NEXTUSE_SUPPORT_SYMBOLS_H
#define NEXTUSE_SUPPORT_SYMBOLS_H

#include "support/text.h"

// "scale(float*, int)" for "_Z5scalePfi". Empty for any other name, and where the host has no demangler.
Text demangled_name(Arena *arena, Text name);

// Whether `given` names the function: as is_name_given has it, or demangled, with or without its parameters.
bool is_function_given(Arena *arena, Text name, const char *given);

#endif
