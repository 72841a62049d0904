// Reading a text from its left end. What "eats" or "takes" moves the text past what it read.
#ifndef NEXTUSE_SUPPORT_SCAN_H
#define NEXTUSE_SUPPORT_SCAN_H

#include "support/text.h"

static inline bool is_digit(char c) {
  return (unsigned)(c - '0') < 10;
}

static inline bool is_lower(char c) {
  return (unsigned)(c - 'a') < 26;
}

static inline bool is_upper(char c) {
  return (unsigned)(c - 'A') < 26;
}

static inline bool is_letter(char c) {
  return is_lower((char)(c | ' '));
}

// The loops over names and blanks are the reader's innermost, so these classes are looked up.
enum { CHAR_BLANK = 1, CHAR_OF_WORD = 2, CHAR_OF_NAME = 4, CHAR_DOT = 8 };
extern const uint8_t CHAR_CLASSES[256];

static inline bool is_blank(char c) {
  return CHAR_CLASSES[(uint8_t)c] == CHAR_BLANK;
}

static inline bool is_word_char(char c) {
  return CHAR_CLASSES[(uint8_t)c] == CHAR_OF_WORD;
}

// What the name of a register, a flag or a YAML key is made of.
static inline bool is_name_char(char c) {
  return CHAR_CLASSES[(uint8_t)c] & (CHAR_OF_WORD | CHAR_OF_NAME);
}

static inline bool is_dotted_name_char(char c) {
  return CHAR_CLASSES[(uint8_t)c] & (CHAR_OF_WORD | CHAR_OF_NAME | CHAR_DOT);
}

static inline bool is_not_blank(char c) {
  return !is_blank(c);
}

static inline const char *text_end(Text text) {
  return text.length ? text.start + text.length : text.start;
}

// These give a zero byte beyond the text.
static inline char char_at(Text text, uint32_t index) {
  return (char)(index < text.length ? text.start[index] : 0);
}

static inline char first_char(Text text) {
  return char_at(text, 0);
}

static inline char last_char(Text text) {
  return char_at(text, text.length - 1);
}

static inline Text take(Text *text, uint32_t length) {
  Text taken = {text->start, length};
  if (length)
    *text = (Text){text->start + length, text->length - length};
  return taken;
}

static inline Text take_while(Text *text, bool (*belongs)(char)) {
  uint32_t length = 0;
  while (length < text->length && belongs(text->start[length]))
    length++;
  return take(text, length);
}

static inline void skip_blanks(Text *text) {
  take_while(text, is_blank);
}

static inline bool eat_char(Text *text, char expected) {
  return take(text, text->length && *text->start == expected).length;
}

// `expected` is not empty.
static inline bool eat(Text *text, const char *expected) {
  return text_starts_with(*text, expected) && take(text, (uint32_t)strlen(expected)).length;
}

// Eats all up to the end of the first `wanted`, or nothing when there is none.
bool eat_through(Text *text, const char *wanted);
// Takes all before the first `stop`, or all when there is none.
Text take_until(Text *text, char stop);
// False when there is no digit. A number that is too large comes out as UINT32_MAX.
bool take_number(Text *text, uint32_t *number);

Text trim_end(Text text);
Text trim(Text text);
// The start of the first `wanted`, or NULL.
const char *text_find(Text text, const char *wanted);
// Where the first of those three is, or the length.
uint32_t index_of_any(Text text, char a, char b, char c);
bool text_has(Text text, char wanted);
bool text_ends_with(Text text, const char *suffix);
// The list has a space between its words. One that ends in "*" stands for all that start so.
bool is_listed(Text word, const char *list);

#endif
