// The lines of SASS, as nvdisasm, cuobjdump and Triton print them.
#ifndef NEXTUSE_READ_ASSEMBLY_SASS_SYNTAX_H
#define NEXTUSE_READ_ASSEMBLY_SASS_SYNTAX_H

#include "target/nvidia/roles.h"

enum { SASS_INSTRUCTION_BYTES = 16 };

typedef enum {
  SASS_LINE_OTHER,
  SASS_LINE_IGNORED, // A comment, an encoding, data, or a heading of cuobjdump's.
  SASS_LINE_INSTRUCTION,
  SASS_LINE_LABEL,
  SASS_LINE_DIRECTIVE,
  SASS_LINE_FUNCTION, // "Function : attn".
  SASS_LINE_TARGET,   // "code for sm_90", "arch = sm_90".
  SASS_LINE_LOCATION, // "//## File "a.cu", line 5".
} SassLineKind;

typedef struct {
  SassLineKind kind;
  // An instruction with its predicate and without its ";", the name of a label, a directive or a function,
  // or all of a location after "File ".
  Text text;
  Text rest; // A directive's operands, or what nvdisasm says of an instruction between (* and *).
  uint64_t address;
  bool has_address;
  bool has_schedule; // Triton's column, "--:-:1:-:2".
  bool is_ended;     // By a ";".
} SassLine;

SassLine split_sass_line(Text text);

typedef struct {
  SassRegister reg; // Its text is empty when the instruction has no predicate.
  bool is_negated;
} Guard;

// Its registers' roles are still to find. False when it is not well formed.
bool parse_sass_instruction(Text text, Guard *guard, SassInstruction *instruction);

#endif
