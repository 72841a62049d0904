#include "read/assembly/amdgpu/find/run_on.h"

#include "read/paste/marks.h"
#include "target/amdgpu/roles.h"

static bool is_mnemonic(Text word) {
  Text rest = word;
  take_while(&rest, is_word_char);
  return !rest.length && text_has(word, '_') && has_mnemonic_family(word);
}

static uint32_t count_words_with_underscore(Text line) {
  uint32_t count = 0;
  for (; take_until(&line, '_'), line.length; count++)
    take_while(&line, is_not_blank);
  return count;
}

bool assembly_runs_on(Text line) {
  enum { LONGEST_PLAIN = 48, LEAST_STATEMENTS = 3 };
  // The string of such a directive may be a whole source file.
  if (line.length <= LONGEST_PLAIN ||
      (*line.start == '.' && is_listed(line, ".file* .ascii* .asciz* .string*") && last_char(line) == '"'))
    return false;
  if (text_has(line, '\\') &&
      (text_find(line, "\\n\\t") || text_find(line, "\\n ") || text_find(line, "\\ns_")))
    return !text_find(line, "asm");
  // Most lines stop here, which is much quicker.
  if (count_words_with_underscore(line) < LEAST_STATEMENTS)
    return false;
  // A dual instruction has two mnemonics, and a sentence may name a few.
  uint32_t count = 0;
  while (skip_blanks(&line), line.length && count < LEAST_STATEMENTS) {
    Text word = take_while(&line, is_not_blank);
    bool has_operand = is_digit(char_at(line, 1)) || is_digit(char_at(line, 2)) || char_at(line, 2) == '[' ||
                       text_starts_with(line, " off");
    count += (has_operand && is_mnemonic(word)) || is_listed(word, ".amdhsa_* .vgpr_* .sgpr_*");
  }
  return count == LEAST_STATEMENTS;
}

// `rest` is what follows the word, without blanks before it.
static bool starts_line(Text previous, Text word, Text rest) {
  // These take a name, whatever it looks like.
  if (is_listed(previous,
                ":: - ; .section .set .size .type .globl .protected .amdhsa_kernel .name: .symbol:") ||
      (last_char(previous) == ',' && !is_mnemonic(word)))
    return false;
  if (is_mnemonic(word) || is_fence(word) || is_listed(word, "--- ... Disassembly Displaying amdhsa.*") ||
      (text_is(word, "-") && (first_char(rest) == '.' || is_digit(first_char(rest)))))
    return true;
  if (*word.start == '.')
    return is_lower(char_at(word, 1)) || last_char(word) == ':';
  if (text_is(word, ";")) {
    Text key = take_while(&rest, is_not_blank);
    // What follows a ".loc" is a file's name and a line, and stays with it.
    return last_char(key) == ':' || is_listed(key, "Kernel Function codeLenInByte WaveLimiterHint COMPUTE_*");
  }
  Text next = take_while(&rest, is_not_blank);
  bool is_heading = first_char(next) == '<' && text_ends_with(next, ">:");
  bool is_function_label = last_char(word) == ':' && text_is(next, ";") && text_starts_with(rest, " @");
  return is_heading || is_function_label || text_starts_with(word, ";;#");
}

void restore_assembly_breaks(Search *search, Breaks *breaks) {
  bool goes_on = false;
  for (Line line; next_line(&search->lines, &line);) {
    // A text may have lost only some of its breaks.
    goes_on |= assembly_runs_on(line.text);
    if (!goes_on || break_at_escapes(breaks, line.text))
      continue;
    Text rest = trim(line.text), previous = {0};
    while (rest.length) {
      Text word = take_while(&rest, is_not_blank);
      skip_blanks(&rest);
      if (previous.length && (is_fence(previous) || starts_line(previous, word, rest)))
        put_break(breaks, word.start - 1);
      previous = word;
    }
  }
}
