// The user's text in the exports, where it must stay text. In every syntax a control character is
// spelled as LLVM spells it, "\1B", so nothing breaks a line or reaches a terminal.
#ifndef NEXTUSE_WRITE_ESCAPE_H
#define NEXTUSE_WRITE_ESCAPE_H

#include "support/buffer.h"

typedef enum {
  SYNTAX_PLAIN,
  SYNTAX_XML,
  SYNTAX_DOT,      // Inside a quoted label.
  SYNTAX_CSV,      // Inside a quoted field.
  SYNTAX_MARKDOWN, // Outside a code span.
} Syntax;

void put_escaped(Buffer *out, Text text, Syntax syntax);
// The same, cut short with an ellipsis to fit so many columns of a monospaced font.
// Gives the columns that it took.
uint32_t put_escaped_within(Buffer *out, Text text, Syntax syntax, uint32_t columns);

#endif
