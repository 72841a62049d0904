// The user's text in an answer, where it must stay text. What could break a line, steer a terminal or
// reorder what is shown, and any byte that is not UTF-8, is spelled as LLVM spells it: "\1B", "\E2\80\AE".
#ifndef NEXTUSE_SUPPORT_ESCAPE_H
#define NEXTUSE_SUPPORT_ESCAPE_H

#include "support/buffer.h"

typedef enum {
  SYNTAX_PLAIN,
  SYNTAX_TERMINAL, // A tab is a space.
  SYNTAX_STRING,   // For a JSON string or a diagnostic, which have their own way with ASCII's controls.
  SYNTAX_XML,
  SYNTAX_DOT,      // Inside a quoted label.
  SYNTAX_CSV,      // Inside a quoted field.
  SYNTAX_MARKDOWN, // Outside a code span.
} Syntax;

void put_escaped(Buffer *out, Text text, Syntax syntax);
// The same, cut short with an ellipsis to fit so many columns of a monospaced font.
// Gives the columns that it took.
uint32_t put_escaped_within(Buffer *out, Text text, Syntax syntax, uint32_t columns);
uint32_t escaped_columns(Text text, Syntax syntax);

// Whether SYNTAX_STRING surely leaves the text as it is.
bool is_ascii(Text text);
// A copy in SYNTAX_STRING.
const char *escaped_string(Arena *arena, Text text);
// Whether `given` is the name, either as the input has it or as an answer spelled it.
bool is_name_given(Arena *arena, Text name, const char *given);

#endif
