#include "support/escape.h"

#include "support/array.h"

enum { COLUMNS_OF_SPELLED_BYTE = 3, FIRST_WIDE_CODE = 0x3000 };

typedef struct {
  uint32_t code, length;
  bool valid; // If not, it is one byte that starts no character.
} Character;

static Character decode(const unsigned char *bytes, uint32_t available) {
  static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
  const Character stray = {bytes[0], 1, false};
  if (bytes[0] < 0x80)
    return (Character){bytes[0], 1, true};
  uint32_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2, code = bytes[0] & (0x7fU >> length);
  if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > available)
    return stray;
  for (uint32_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80)
      return stray;
    code = code << 6 | (bytes[i] & 0x3f);
  }
  bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < least_code[length] || surrogate || code > 0x10ffff ? stray : (Character){code, length, true};
}

static Character character_at(Text text, uint32_t at) {
  return decode((const unsigned char *)text.start + at, text.length - at);
}

static bool is_spelled_out(Character character, Syntax syntax) {
  static const uint32_t ranges[][2] = {
      {0x80, 0x9f},     // C1 controls.
      {0x61c, 0x61c},   // This and the next three: direction marks, embeddings and isolates.
      {0x200e, 0x200f}, //
      {0x2028, 0x202e}, // With the separators of lines and paragraphs.
      {0x2066, 0x2069}, //
      {0xfffe, 0xffff}, // XML forbids these.
  };
  uint32_t code = character.code;
  if (code < 0x80)
    return (code < ' ' || code == 0x7f) && !(syntax == SYNTAX_STRING && code) &&
           !(syntax == SYNTAX_TERMINAL && code == '\t');
  for (size_t i = 0; i < COUNT_OF(ranges); i++)
    if (code >= ranges[i][0] && code <= ranges[i][1])
      return true;
  return !character.valid;
}

// Characters from U+3000 on are mostly twice as wide.
static uint32_t character_columns(Character character, Syntax syntax) {
  if (is_spelled_out(character, syntax))
    return COLUMNS_OF_SPELLED_BYTE * character.length;
  return character.code >= FIRST_WIDE_CODE ? 2 : 1;
}

static void put_byte(Buffer *out, char byte, Syntax syntax) {
  static const char *const needs_reference[] = {
      [SYNTAX_XML] = "&<>\"", [SYNTAX_DOT] = "&", [SYNTAX_MARKDOWN] = "&<>\\`|*_~[]$:."};
  if (needs_reference[syntax] && strchr(needs_reference[syntax], byte)) {
    put_format(out, "&#%d;", byte);
    return;
  }
  if (syntax == SYNTAX_DOT && (byte == '"' || byte == '\\'))
    put_char(out, '\\');
  if (syntax == SYNTAX_CSV && byte == '"')
    put_char(out, '"');
  put_char(out, (char)(syntax == SYNTAX_TERMINAL && byte == '\t' ? ' ' : byte));
}

void put_escaped(Buffer *out, Text text, Syntax syntax) {
  for (uint32_t at = 0; at < text.length;) {
    Character character = character_at(text, at);
    bool spelled_out = is_spelled_out(character, syntax);
    for (uint32_t end = at + character.length; at < end; at++) {
      put_byte(out, (char)(spelled_out ? '\\' : text.start[at]), syntax);
      if (spelled_out)
        put_format(out, "%02X", (unsigned char)text.start[at]);
    }
  }
}

uint32_t put_escaped_within(Buffer *out, Text text, Syntax syntax, uint32_t columns) {
  uint32_t used = 0, fits = 0;
  for (uint32_t at = 0; at < text.length && used <= columns;) {
    if (used < columns)
      fits = at;
    Character character = character_at(text, at);
    used += character_columns(character, syntax);
    at += character.length;
  }
  put_escaped(out, used <= columns ? text : (Text){text.start, fits}, syntax);
  if (used > columns)
    put(out, "…");
  return MIN(used, columns);
}

uint32_t escaped_columns(Text text, Syntax syntax) {
  uint32_t columns = 0;
  for (uint32_t at = 0; at < text.length;) {
    Character character = character_at(text, at);
    columns += character_columns(character, syntax);
    at += character.length;
  }
  return columns;
}

bool is_ascii(Text text) {
  bool ascii = true;
  for (uint32_t i = 0; i < text.length; i++)
    ascii &= (signed char)text.start[i] > 0;
  return ascii;
}

const char *escaped_string(Arena *arena, Text text) {
  if (is_ascii(text))
    return text_to_string(arena, text);
  Buffer escaped = {.arena = arena};
  put_escaped(&escaped, text, SYNTAX_STRING);
  return buffer_string(&escaped);
}

bool is_name_given(Arena *arena, Text name, const char *given) {
  return text_is(name, given) || (!is_ascii(name) && strcmp(escaped_string(arena, name), given) == 0);
}
