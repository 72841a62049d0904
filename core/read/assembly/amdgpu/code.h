// A function of assembly, parsed. The builder takes instructions in order and for good, but what an
// operand means here can depend on code far below it, so the reader completes this form first.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_CODE_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_CODE_H

#include "read/assembly/amdgpu/body.h"
#include "read/assembly/blocks.h"

// Beside OperandFlag: a register that a call writes if the caller goes on to read it.
enum { MENTION_POSSIBLE_RESULT = 1 << 15 };

// What an instruction does to one unit. An operand that is read and written gives two.
typedef struct {
  uint32_t start;  // Of its text, in the statement's.
  uint16_t length; // 0 when the text does not name it.
  uint16_t unit;
  uint16_t flags; // Of OperandFlag.
  uint8_t halves; // None when the mention has been withdrawn.
  uint8_t position;
} Mention;

// A part of scratch, or a lane of a VGPR.
typedef struct {
  enum { NO_POSITION, IN_SCRATCH, IN_LANE } position;
  uint16_t base;       // The VGPR; or the SGPR that the offsets count from, or 0 for none.
  bool is_known;       // Else the address is computed as the program runs.
  uint8_t size;        // In bytes.
  int32_t offset;      // In a thread's bytes.
  int32_t wave_offset; // To be added, once divided by the wave size.
} Storage;

typedef struct {
  const CleanLine *line;
  const CleanLine *location; // The ".loc", or llvm-objdump's comment, that holds for it; or NULL.
  Text text;
  const Mnemonic *mnemonic;
  Action action;  // ACTION_SET_PC is left only for returns and tail calls.
  uint32_t kinds; // Of InstructionKind.
  Id first_mention;
  uint32_t mention_count;
  Id target; // Into the code's `targets`, or NO_ID.
  Storage storage;
  bool has_address;
  uint8_t size;  // In bytes, as a disassembly shows; else 0.
  bool returns;  // It is an s_setpc to the caller.
  bool all_ones; // Its source is -1, which as a mask is every thread.
  uint64_t address;
} Statement;

// After a statement, these halves of a vector register hold nothing that any thread will read.
typedef struct {
  Id statement;
  uint16_t unit;
  uint8_t halves;
} Death;

typedef struct {
  Arena *arena;
  const AssemblyBody *body;
  Diagnostics *diagnostics;

  ARRAY(Statement) statements;
  ARRAY(Mention) mentions;
  ARRAY(Target) targets;
  Labels labels;
  CodeBlocks blocks;
  ARRAY(Death) deaths; // In the order of the statements.

  bool has_unseen_callee;
  uint32_t lost_lines;
  Violation not_whole;
  uint32_t wave_size; // As the width of its masks shows; or 0.
} Code;

static inline Mention *mentions_of(const Code *code, const Statement *statement) {
  return statement->mention_count ? code->mentions.items + statement->first_mention : NULL;
}

static inline Position line_position(const Code *code, const CleanLine *line) {
  return position_in_clean_line(code->body->code, line, line->text.start);
}

// To the latest statement.
static inline void add_mention(Code *code, Mention mention) {
  PUSH(code->arena, code->mentions, mention);
  LAST(code->statements).mention_count++;
}

static inline void object_to_whole(Code *code, const CleanLine *line, const char *reason) {
  note_violation(&code->not_whole, reason, line_position(code, line));
}

#endif
