// The syntax of one instruction. It knows no opcode and no target.
#ifndef NEXTUSE_READ_MIR_INSTRUCTION_H
#define NEXTUSE_READ_MIR_INSTRUCTION_H

#include "ir/function.h"
#include "support/scan.h"

typedef enum { MENTION_NUMBERED, MENTION_NAMED, MENTION_PHYSICAL, MENTION_BLOCK } MentionKind;

// Flags beyond those of OperandFlag, which change no analysis.
enum { MENTION_KILLED = 1 << 12, MENTION_RENAMABLE = 1 << 13, MENTION_DEBUG_USE = 1 << 14 };

// An operand that is a register or a block.
typedef struct {
  MentionKind kind;
  uint32_t number; // Of a numbered register, or of a block.
  uint32_t flags;
  Text text; // From its first flag to its end.
  Text name; // With its sign.
  Text subregister, class_name;
  Text type; // "s32", without parentheses.
  Text tie;  // "(tied-def 0)".
} Mention;

// `(InstructionSyntax){.arena = arena}` is ready, and serves for one instruction after another.
typedef struct {
  Arena *arena;
  ARRAY(Mention) mentions;
  bool lists_operands;  // Set it to have `operands` filled.
  ARRAY(Text) operands; // All after the opcode, trailers too.
  bool takes_remarks;   // Set it to allow "#" and "//" remarks, also when not reading leniently.
  struct InstructionParts {
    Text text; // From its first word to its last operand or memory operand.
    Text flags, opcode;
    Text debug_location;  // What follows that word.
    Text memory_operands; // What follows "::".
    Text comment;         // What follows ";".
    Text rest;            // What follows a "{", or starts at a "}".
    // Each of these four is the first operand of its kind, or empty.
    Text symbol;          // "@f" or "&memcpy".
    Text mask;            // "csr_64", "CustomRegMask(...)" or "<regmask ...>".
    Text stack_object;    // "%stack.3.name" or "%fixed-stack.0".
    Text number;          // "16" or "-1".
    uint32_t fingerprint; // A hash of its flags and of the operands that are no mention.
    uint32_t def_count;   // The mentions to the left of "=".
    uint32_t other_count; // The operands that are no mention; trailers are not operands.
    bool opens_bundle;
    bool ends_open;  // It ends in "," or "::". LLVM takes that, but it may be a line that was cut or wrapped.
    bool elided;     // An operand, or all after the "=", is "...".
    bool remarked;   // Someone's remark follows it, as in "<--- here".
    bool old_syntax; // Before LLVM 6: "%vreg1<def>".
    bool too_deep;   // The error is that brackets nest beyond the limit.
    const char *error, *error_at;
  } parts;
} InstructionSyntax;

// False when there is an error. What LLVM printed is read `leniently`: an operand that is no
// register may then be any words, since each release and target has its own.
bool parse_instruction(InstructionSyntax *syntax, Text text, bool leniently);

// Whether what was parsed is too much like MIR to be prose that happens to parse, as "Thanks" does.
bool is_plausible_instruction(const InstructionSyntax *syntax);

// Eats "%bb.3", "%bb.3.name" or "BB#3".
bool eat_block_reference(Text *text, uint32_t *number);

#endif
