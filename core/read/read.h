// From a text as pasted to functions. Finding them is quick, and each is parsed only when asked
// for, so a log with hundreds of dumps opens at once.
#ifndef NEXTUSE_READ_READ_H
#define NEXTUSE_READ_READ_H

#include "ir/function.h"

typedef struct FunctionBody FunctionBody;

typedef struct {
  Text name;
  Text pass; // From a dump's banner, or empty.
  uint32_t first_line, last_line;
  Id ir_order; // Its place among the definitions of the IR section, or NO_ID.
  const FunctionBody *body;
} FunctionSource;

typedef struct {
  ARRAY(FunctionSource) functions; // In the order of the text.
} Input;

typedef struct {
  Text triple; // Overrides the target that the text names or suggests; may be empty.
} ReadOptions;

// Finds the functions. When there are none, an error says what the text is instead.
// The text has a zero byte after it, and must outlive all that is read from it.
Input *read_input(Arena *arena, Text text, Diagnostics *diagnostics);

// Parses one function. Gives NULL after diagnosing an error.
Function *read_function(Arena *arena, const FunctionSource *source, ReadOptions options,
                        Diagnostics *diagnostics);

#endif
