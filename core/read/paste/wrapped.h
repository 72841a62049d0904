// Puts together a line of code that a mailer or a terminal has wrapped.
#ifndef NEXTUSE_READ_PASTE_WRAPPED_H
#define NEXTUSE_READ_PASTE_WRAPPED_H

#include "read/find/region.h"
#include "read/mir/instruction.h"

typedef struct {
  Arena *arena; // For the joined lines.
  const FunctionBody *body;
  InstructionSyntax *syntax;
  uint32_t widest; // The length of the function's longest line; 0 until it is needed.
} Unwrapper;

// Gives the line together with its continuations, and moves `lines` past them. Gives nothing
// when the line has none.
Text unwrap(Unwrapper *unwrapper, Text line, Content content, Lines *lines);

#endif
