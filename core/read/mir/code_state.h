// The state of reading a function's code, which its lines and its instructions share.
#ifndef NEXTUSE_READ_MIR_CODE_STATE_H
#define NEXTUSE_READ_MIR_CODE_STATE_H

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

#endif
