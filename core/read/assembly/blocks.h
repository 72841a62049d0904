// Cuts a function's statements into blocks, and joins these by their branches. It knows no instruction set.
#ifndef NEXTUSE_READ_ASSEMBLY_BLOCKS_H
#define NEXTUSE_READ_ASSEMBLY_BLOCKS_H

#include "ir/function.h"
#include "read/paste/clean.h"

// Where a branch or a call leads. It has a name or an address, or the text does not tell.
typedef struct {
  Text name;
  bool has_address;
  uint64_t address;
} Target;

// Where control goes after a statement.
typedef enum {
  CONTROL_GOES_ON,
  CONTROL_PADS, // It goes on, and may also be mere filling after the end.
  CONTROL_BRANCHES_IF,
  CONTROL_BRANCHES,
  CONTROL_JUMPS_FAR, // A branch if its target lies inside the function; else a return or a tail call.
  CONTROL_ENDS,
} Control;

// All that is needed of a statement here.
typedef struct {
  const CleanLine *line;
  const Target *target; // Of a branch or a jump; else NULL.
  uint64_t address;
  bool has_address;
  Control control;
} Step;

typedef struct {
  Text name;
  const CleanLine *line;
  Id statement;    // The one after it.
  bool is_comment; // "; %bb.3:", which names a block that nothing branches to.
} Label;

typedef struct {
  Text name;
  const CleanLine *line;
  Id first, end;  // Its statements.
  Id next, taken; // Its successors, by falling through and by a branch; or NO_ID.
} CodeBlock;

typedef ARRAY(Label) Labels;
typedef ARRAY(CodeBlock) CodeBlocks;

typedef struct {
  CleanLines lines;
  Text name;
  Step *steps; // One for each statement.
  uint32_t step_count;
  Labels labels; // In the order of the text.
  bool closed;   // Its end is marked, so the last block may run off it.
} CodeOutline;

// Made-up names go in `lasting`. Padding that nothing reaches is left in no block, and a far jump that stays
// inside becomes a branch. Sets `not_whole`, unless it is set, when control leaves the text.
CodeBlocks find_blocks(Arena *arena, Arena *lasting, const CodeOutline *code, Violation *not_whole,
                       Diagnostics *diagnostics);

#endif
