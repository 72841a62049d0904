#include "read/assembly/amdgpu/spelling.h"

#include "read/assembly/amdgpu/syntax.h"

// Overwrites the comments with blanks, so that columns stay. Gives whether the line ends inside one.
static bool blank_comments(char *text, bool in_comment) {
  for (bool quoted = false; *text; text++) {
    bool is_edge =
        in_comment ? text[0] == '*' && text[1] == '/' : !quoted && text[0] == '/' && text[1] == '*';
    if (is_edge) {
      *text++ = ' ';
      *text = ' ';
      in_comment = !in_comment;
    } else if (in_comment) {
      *text = ' ';
    } else if (!quoted && (*text == ';' || (text[0] == '/' && text[1] == '/'))) {
      break;
    } else {
      quoted ^= *text == '"';
    }
  }
  return in_comment;
}

// Gives whether it was a mnemonic, and else leaves the text as it was.
static bool lower_mnemonic(char *text) {
  enum { LONGEST_MNEMONIC = 64 };
  char lower[LONGEST_MNEMONIC];
  uint32_t length = 0;
  for (; length < LONGEST_MNEMONIC && is_word_char(text[length]); length++)
    lower[length] = (char)(is_upper(text[length]) ? text[length] | ' ' : text[length]);
  Text rest = trim(text_of(text + length));
  if (!has_mnemonic_family((Text){lower, length}) || first_char(rest) == ':' || first_char(rest) == '=')
    return false;
  memcpy(text, lower, length);
  return true;
}

void spell_plainly(Arena *arena, CleanLines *lines, bool reads_comments) {
  bool in_comment = false;
  uint32_t count = 0;
  for (uint32_t i = 0; i < lines->count; i++) {
    CleanLine line = lines->items[i];
    bool has_comment =
        !reads_comments && (in_comment || (text_has(line.text, '*') && text_find(line.text, "/*")));
    if (has_comment || (is_upper(*line.text.start) && text_has(line.text, '_'))) {
      char *copy = text_to_string(arena, line.text);
      if (has_comment)
        in_comment = blank_comments(copy, in_comment);
      Text text = trim((Text){copy, line.text.length});
      if (!text.length)
        continue;
      if (lower_mnemonic(copy + (text.start - copy)) || has_comment) {
        line = rewritten_line(*lines, &line, text);
        line.column += (uint32_t)(text.start - copy);
      }
    }
    lines->items[count++] = line;
  }
  lines->count = count;
}
