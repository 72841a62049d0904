// The kinds of line that MIR is made of, in the spellings of YAML, of dumps and of old dumps.
#ifndef NEXTUSE_READ_MIR_STATEMENT_H
#define NEXTUSE_READ_MIR_STATEMENT_H

#include "support/scan.h"

typedef enum {
  STATEMENT_BLANK,
  STATEMENT_COMMENT,
  STATEMENT_ELISION, // "..." and other signs that lines were left out.
  STATEMENT_LABEL,
  STATEMENT_SUCCESSORS,
  STATEMENT_PREDECESSORS,
  STATEMENT_LIVE_INS,
  STATEMENT_BUNDLE_END,
  STATEMENT_OTHER, // An instruction, if it is MIR at all.
} StatementKind;

typedef struct {
  StatementKind kind;
  Text rest;       // What follows the keyword, the label or the "}".
  uint32_t number; // Of a label.
  Text name;       // Of a label, with its dot.
  Text attributes; // Of a label, without their parentheses.
  bool from_dump;  // YAML never spells it so.
} Statement;

// The text has no blanks around it.
Statement read_statement(Text text);

void skip_comments(Text *text);
// Skips what may stand between two tokens: blanks, and comments such as "/* a */". False if there is none.
static inline bool skip_gap(Text *text) {
  const char *start = text->start;
  skip_blanks(text);
  if (first_char(*text) == '/')
    skip_comments(text);
  return text->start != start;
}

#endif
