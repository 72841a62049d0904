#include "read/source.h"

// Eight bytes are looked at at once, since a log can be hundreds of megabytes.
static const uint64_t EACH_BYTE = 0x0101010101010101U, HIGH_BITS = 0x8080808080808080U;

static uint64_t load_word(const char *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

// The high bit of each byte that is `wanted`.
static uint64_t bytes_equal(uint64_t word, char wanted) {
  uint64_t difference = word ^ EACH_BYTE * (unsigned char)wanted;
  return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
}

// The next byte that may start something to clean, or the end.
static const char *find_suspect(const char *at, const char *end) {
  for (; end - at >= 8; at += 8) {
    uint64_t word = load_word(at);
    // These bits take one borrow less to test than bytes_equal, and are wrong only after a true one.
    uint64_t borrows = ((word ^ EACH_BYTE * '\033') - EACH_BYTE) | ((word ^ EACH_BYTE * '\r') - EACH_BYTE) |
                       ((word ^ EACH_BYTE * '&') - EACH_BYTE);
    if ((borrows | word) & HIGH_BITS)
      break;
  }
  while (at < end && (unsigned char)*at < 0x80 && *at != '\033' && *at != '\r' && *at != '&')
    at++;
  return at;
}

static bool is_escape_parameter(char c) {
  return c >= ' ' && c <= '?';
}

// Eats one piece of noise and gives what stands for it, which is never longer. NULL for none.
static const char *eat_noise(Text *text) {
  static const char REPLACEMENTS[][2][7] = {
      {"\u00a0", " "},   {"\u2002", " "}, {"\u2003", " "},  {"\u2007", " "},  {"\u2009", " "},
      {"\u202f", " "},   {"\u3000", " "}, {"\u00ad", ""},   {"\u200b", ""},   {"\u200c", ""},
      {"\u200d", ""},    {"\u200e", ""},  {"\u200f", ""},   {"\u2060", ""},   {"\ufeff", ""},
      {"\u2018", "'"},   {"\u2019", "'"}, {"\u201c", "\""}, {"\u201d", "\""}, {"\u2026", "..."},
      {"\u22ee", "..."}, {"\u2502", "|"}, {"\u2011", "-"},  {"\u2212", "-"},  {"&nbsp;", " "},
      {"&lt;", "<"},     {"&gt;", ">"},   {"&amp;", "&"},   {"&quot;", "\""}, {"&#39;", "'"}};
  if (first_char(*text) == '\r')
    return char_at(*text, 1) != '\n' && eat_char(text, '\r') ? "\n" : NULL;
  if (eat(text, "\033[") || eat(text, "\033(")) {
    take_while(text, is_escape_parameter);
    take(text, is_letter(first_char(*text)));
    return "";
  }
  for (size_t i = 0; i < COUNT_OF(REPLACEMENTS); i++)
    if (eat(text, REPLACEMENTS[i][0]))
      return REPLACEMENTS[i][1];
  return NULL;
}

Source clean_source(Arena *arena, Text pasted) {
  Source source = {.text = pasted};
  const char *end = text_end(pasted), *copied = pasted.start;
  char *clean = NULL;
  uint32_t length = 0;
  for (const char *at = find_suspect(copied, end); at < end; at = find_suspect(at, end)) {
    Text rest = text_between(at, end);
    const char *replacement = eat_noise(&rest);
    if (!replacement) {
      at++;
      continue;
    }
    if (!clean)
      clean = arena_resize(arena, NULL, 0, (size_t)pasted.length + 1, 1);
    memcpy(clean + length, copied, (size_t)(at - copied));
    length += (uint32_t)(at - copied);
    bool is_byte_order_mark = at == pasted.start && *at == '\xef';
    if (!source.first_noise && *at != '\r' && !is_byte_order_mark)
      source.first_noise = clean + length;
    while (*replacement)
      clean[length++] = *replacement++;
    if (*at != '\r')
      PUSH(arena, source.shifts, (Shift){length, (uint32_t)(rest.start - pasted.start) - length});
    copied = at = rest.start;
  }
  if (clean) {
    memcpy(clean + length, copied, (size_t)(end - copied) + 1);
    source.text = (Text){clean, length + (uint32_t)(end - copied)};
  }
  source.unbroken = source.text.start;
  return source;
}

Lines source_lines(const Source *source) {
  return (Lines){source, source->text.start, text_end(source->text), source->text.start, 1};
}

bool next_line(Lines *lines, Line *line) {
  const char *at = lines->next, *end = lines->end;
  if (at >= end)
    return false;
  uint64_t breaks = 0;
  while (end - at >= 8 && !(breaks = bytes_equal(load_word(at), '\n')))
    at += 8;
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  at += breaks ? __builtin_ctzll(breaks) / 8 : 0;
#endif
  while (at < end && *at != '\n')
    at++;
  *line = (Line){text_between(lines->next, at), lines->origin, lines->number};
  lines->next = at < end ? at + 1 : end;
  if (lines->source->unbroken[at - lines->source->text.start] == '\n') {
    lines->number++;
    lines->origin = lines->next;
  }
  return true;
}

void skip_to_line_with(Lines *lines, char wanted) {
  if (lines->source->unbroken == lines->source->text.start) {
    const char *at = lines->next;
    uint32_t breaks = 0;
    for (; lines->end - at >= 8 && !bytes_equal(load_word(at), wanted); at += 8)
      breaks += (uint32_t)((bytes_equal(load_word(at), '\n') >> 7) * EACH_BYTE >> 56);
    while (at > lines->next && at[-1] != '\n')
      at--;
    lines->next = lines->origin = at;
    lines->number += breaks;
  }
  Line line;
  for (Lines ahead = *lines; next_line(&ahead, &line) && !text_has(line.text, wanted);)
    *lines = ahead;
}

// How many bytes were removed before `offset`, those that stood right at it included.
static uint32_t removed_before(const Source *source, uint32_t offset) {
  uint32_t low = 0, high = source->shifts.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (source->shifts.items[middle].offset <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? source->shifts.items[low - 1].removed : 0;
}

Place place_in_line(const Source *source, const Line *line, const char *at) {
  uint32_t offset = (uint32_t)(at - source->text.start);
  uint32_t origin = (uint32_t)(line->origin - source->text.start);
  uint32_t removed = removed_before(source, offset) - (origin ? removed_before(source, origin - 1) : 0);
  return (Place){line->number, offset - origin + removed + 1};
}

Place place_in_source(const Source *source, const char *at) {
  Line line = {.origin = source->text.start, .number = 1};
  for (Lines lines = source_lines(source); next_line(&lines, &line) && lines.next <= at;)
    ;
  return place_in_line(source, &line, at);
}
