// The numbers, symbols and labels that every assembler and disassembler spells alike.
#ifndef NEXTUSE_READ_ASSEMBLY_WORDS_H
#define NEXTUSE_READ_ASSEMBLY_WORDS_H

#include "support/scan.h"

static inline bool is_symbol_char(char c) {
  return is_word_char(c) || c == '.' || c == '$';
}

// Takes a decimal or hexadecimal integer, which may be negative.
bool take_signed(Text *text, int64_t *value);
// Takes the digits alone, without "0x".
bool take_hexadecimal(Text *text, uint64_t *value);
// Takes the name of a label or a function, less any quotes.
Text take_symbol(Text *text);

// Whether a label's name shows that it is no function's.
bool is_local_label(Text name);
// Whether it only marks a place for a debugger or the linker, and starts no block.
bool is_debug_label(Text name);

#endif
