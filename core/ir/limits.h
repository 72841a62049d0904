// How much input is taken. Each limit is far above what compilers print, and is there so that
// the answer to an absurd text is a quick refusal. docs/input.md lists them for users.
#ifndef NEXTUSE_IR_LIMITS_H
#define NEXTUSE_IR_LIMITS_H

enum {
  MOST_INPUT_MEGABYTES = 500, // Just below the longest string of JavaScript.
  // In one function.
  MOST_BLOCKS = 2000000,
  MOST_REGISTERS = 4000000,
  MOST_BLOCKS_TIMES_REGISTERS = 8000000, // Of assembly that spills, whose every value is followed.
  MOST_YAML_NESTING = 64,
  // In one instruction.
  MOST_BRACKET_NESTING = 256,
};

#endif
