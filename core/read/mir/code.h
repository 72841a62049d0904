// The state of reading a function's code, which its lines and its instructions share.
#ifndef NEXTUSE_READ_MIR_CODE_H
#define NEXTUSE_READ_MIR_CODE_H

#include "read/mir/reader.h"

typedef struct {
  Reader *reader;
  Function *function;
  Lines lines;
  Line line;
  Text joined; // The text being read when it is made of several lines, which is not in the source.
  Place joined_place;
  InstructionSyntax syntax;
  uint32_t indent;
  Place open_bundle; // Line 0 outside a bundle.
  Buffer live_ins;   // Of the entry, when it has several lists.
} Code;

static inline Place place_at(const Code *code, const char *at) {
  return code->joined.length ? code->joined_place : place_in_line(code->lines.source, &code->line, at);
}

// The block that the line belongs to. A fragment may start in the middle of one.
Id current_block(Code *code, const char *at);
void report_elision(Code *code, Place place);
// Adds the instruction that `code->syntax` holds to the function.
void add_instruction(Code *code, bool bundled);

#endif
