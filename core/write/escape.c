#include "write/escape.h"

#include "support/array.h"

// The bytes taken by a control character at the start of `text`, or 0. U+FFFE and U+FFFF count too,
// since XML forbids them.
static uint32_t control_length(const unsigned char *text, uint32_t length) {
  if (text[0] < ' ' || text[0] == 0x7f)
    return 1;
  if (length >= 2 && text[0] == 0xc2 && text[1] < 0xa0)
    return 2;
  return length >= 3 && text[0] == 0xef && text[1] == 0xbf && text[2] >= 0xbe ? 3 : 0;
}

static void put_character(Buffer *out, char character, Syntax syntax) {
  static const char *const needs_reference[] = {[SYNTAX_PLAIN] = "",
                                                [SYNTAX_XML] = "&<>\"",
                                                [SYNTAX_DOT] = "&",
                                                [SYNTAX_CSV] = "",
                                                [SYNTAX_MARKDOWN] = "&<>\\`|*_~[]$:."};
  if (strchr(needs_reference[syntax], character)) {
    put_format(out, "&#%d;", character);
    return;
  }
  if (syntax == SYNTAX_DOT && (character == '"' || character == '\\'))
    put_char(out, '\\');
  if (syntax == SYNTAX_CSV && character == '"')
    put_char(out, '"');
  put_char(out, character);
}

void put_escaped(Buffer *out, Text text, Syntax syntax) {
  const unsigned char *bytes = (const unsigned char *)text.start;
  for (uint32_t at = 0; at < text.length;) {
    uint32_t end = at + control_length(bytes + at, text.length - at);
    if (end == at)
      put_character(out, text.start[at++], syntax);
    while (at < end) {
      put_character(out, '\\', syntax);
      put_format(out, "%02X", bytes[at++]);
    }
  }
}

uint32_t put_escaped_within(Buffer *out, Text text, Syntax syntax, uint32_t columns) {
  const unsigned char *bytes = (const unsigned char *)text.start;
  uint32_t used = 0, fits = 0, at = 0;
  for (; at < text.length && used <= columns; at++) {
    if ((bytes[at] & 0xc0) == 0x80)
      continue;
    if (used < columns)
      fits = at;
    // Characters from U+3000 on are mostly twice as wide.
    uint32_t control = control_length(bytes + at, text.length - at);
    used += control ? 3 * control : bytes[at] >= 0xe3 ? 2 : 1;
  }
  put_escaped(out, used <= columns ? text : (Text){text.start, fits}, syntax);
  if (used > columns)
    put(out, "…");
  return MIN(used, columns);
}
