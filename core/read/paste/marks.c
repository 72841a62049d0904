#include "read/paste/marks.h"

bool is_omission(Text text) {
  if (is_word_char(first_char(text)))
    return text_is(text, "etc.");
  if (eat(&text, "@@ -") || text_is(text, "--") || text_is(text, "."))
    return true;
  bool bracketed = eat_char(&text, '[') || eat_char(&text, '(') || eat_char(&text, '<');
  skip_blanks(&text);
  if (eat(&text, "..") || eat(&text, ". ."))
    return true;
  // A disassembly heads a function with "<count_lines>:".
  for (bracketed &= last_char(text) != ':'; bracketed && text.length; take(&text, text.length != 0))
    if (is_listed(take_while(&text, is_letter), "snip* omitted truncated elided lines instructions"))
      return true;
  return false;
}
