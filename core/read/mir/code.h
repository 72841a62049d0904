// The state of reading a function's code, which its lines and its instructions share.
#ifndef NEXTUSE_READ_MIR_CODE_H
#define NEXTUSE_READ_MIR_CODE_H

#include "read/mir/locations.h"
#include "read/mir/reader.h"
#include "read/mir/statement.h"

typedef struct {
  Reader *reader;
  const CleanLine *line;
  InstructionSyntax syntax;
  Locations locations;
  Position open_bundle; // Line 0 outside a bundle.
  Buffer live_ins;      // Of the entry, when it has several lists.
} Code;

static inline Position position_at(const Code *code, const char *at) {
  return position_in_clean_line(code->reader->body->code, code->line, at);
}

// blocks.c
void read_label(Code *code, const Statement *label, Position position);
// The block that the line belongs to. A fragment may start in the middle of one.
Id current_block(Code *code, const char *at);
// Reports a bundle that is still open.
void close_bundle(Code *code);

// add_instruction.c
// Adds the instruction that `code->syntax` holds to the function.
void add_instruction(Code *code, bool bundled);

#endif
