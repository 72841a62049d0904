#include "read/paste/source.h"

#include "support/bytes.h"
#include "support/progress.h"

// The next byte that may start something to clean, or the end. The patterns of CHECK lines have "[^" and
// "[[" by the ten thousand, so the byte after is looked at too.
static const char *find_suspect(const char *at, const char *end) {
  // The text has a zero byte after it, so the second load is within it.
  for (; end - at >= (ptrdiff_t)sizeof(Bytes); at += sizeof(Bytes)) {
    Bytes bytes = load_bytes(at), next = load_bytes(at + 1);
    Bytes returns = ((bytes == '\r') & (next != '\n')) | ((bytes == '^') & (next == 'M'));
    Bytes fits_colour = ((next >= '0') & (next <= 'K')) | (next == 'm');
    Bytes colours = (bytes == '\033') | ((bytes == '[') & fits_colour);
    Bytes suspects = (bytes < 0) | (bytes == '&') | colours | returns;
    if (has_any(suspects))
      return at + first_match(suspects);
  }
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
      {"&lt;", "<"},     {"&gt;", ">"},   {"&amp;", "&"},   {"&quot;", "\""}, {"&#39;", "'"},
      {"&#x27;", "'"},   {"&apos;", "'"}, {"&#34;", "\""},  {"^M", ""}};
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

static bool is_colour_parameter(char c) {
  return is_digit(c) || c == ';';
}

// Eats a colour code whose escape byte was lost, or was spelt out at the end of `before`.
// Gives where the code starts, or NULL.
static const char *eat_spelt_colour(Text before, Text *text) {
  static const char ESCAPES[][7] = {"\ufffd", "\u241b", "^[", "ESC", "\\033", "\\x1b", "\\u001b"};
  const char *bracket = take(text, 1).start;
  bool has_parameters = take_while(text, is_colour_parameter).length;
  if (!eat_char(text, 'm') && !eat_char(text, 'K'))
    return NULL;
  for (size_t i = 0; i < COUNT_OF(ESCAPES); i++)
    if (text_ends_with(before, ESCAPES[i]))
      return bracket - strlen(ESCAPES[i]);
  // Not so the "[mem:m]" of inline assembly, nor an index.
  return first_char(*text) != ']' && (has_parameters || !is_word_char(first_char(*text))) ? bracket : NULL;
}

typedef struct {
  const char *checked;
  bool inside;
} Quotes;

// What is in a string is the user's own, such as the text of inline assembly. `at` only rises.
static bool is_in_string(Quotes *quotes, const char *at) {
  const char *start = at;
  bool odd = false;
  for (; start > quotes->checked && start[-1] != '\n' && start[-1] != '\r'; start--)
    odd ^= start[-1] == '"';
  *quotes = (Quotes){at, odd != (start == quotes->checked && quotes->inside)};
  return quotes->inside;
}

const Source *clean_source(Arena *arena, Text pasted) {
  Source *source = NEW(arena, Source);
  source->arena = arena;
  source->text = pasted;
  uint32_t first_noise = NO_ID;
  const char *end = text_end(pasted), *copied = pasted.start;
  Quotes quotes = {pasted.start, false};
  char *clean = NULL;
  uint32_t length = 0;
  for (const char *at = find_suspect(copied, end); at < end; at = find_suspect(at, end)) {
    Text rest = text_between(at, end);
    const char *colour = *at == '[' ? eat_spelt_colour(text_between(copied, at), &rest) : NULL;
    const char *replacement = colour ? "" : *at == '[' ? NULL : eat_noise(&rest);
    if (!replacement || (*at != '\033' && *at != '\r' && is_in_string(&quotes, at))) {
      at++;
      continue;
    }
    at = colour ? colour : at;
    if (!clean)
      clean = arena_resize(arena, NULL, 0, (size_t)pasted.length + 1, 1);
    memcpy(clean + length, copied, (size_t)(at - copied));
    length += (uint32_t)(at - copied);
    bool is_byte_order_mark = at == pasted.start && *at == '\xef';
    if (first_noise == NO_ID && *at != '\r' && !is_byte_order_mark)
      first_noise = length;
    while (*replacement)
      clean[length++] = *replacement++;
    if (*at != '\r')
      PUSH(arena, source->shifts, (Shift){length, (uint32_t)(rest.start - pasted.start) - length});
    copied = at = rest.start;
  }
  if (clean) {
    memcpy(clean + length, copied, (size_t)(end - copied) + 1);
    source->text = (Text){clean, length + (uint32_t)(end - copied)};
  }
  source->unbroken = source->text.start;
  if (first_noise != NO_ID)
    source->first_noise = position_in_source(source, source->text.start + first_noise);
  return source;
}

Lines source_lines(const Source *source) {
  return (Lines){source, source->text.start, text_end(source->text), source->text.start, 1};
}

bool next_line(Lines *lines, Line *line) {
  const char *end = lines->end;
  if (lines->next >= end)
    return false;
  const char *at = find_byte(lines->next, end, '\n');
  *line = (Line){text_between(lines->next, at), lines->origin, lines->number};
  lines->next = at < end ? at + 1 : end;
  count_steps(lines->source->arena, STEPS_PER_ITEM);
  if (lines->source->unbroken[at - lines->source->text.start] == '\n') {
    lines->number++;
    lines->origin = lines->next;
  }
  return true;
}

// Moves to the start of the line that holds `at`, which is `breaks` lines on.
static void jump_to_line(Lines *lines, const char *at, uint32_t breaks) {
  while (at > lines->next && at[-1] != '\n')
    at--;
  lines->next = lines->origin = at;
  lines->number += breaks;
}

// Only then is each break the end of a pasted line.
static bool can_jump(const Lines *lines) {
  return lines->source->unbroken == lines->source->text.start;
}

void skip_check_lines(Lines *lines) {
  if (!can_jump(lines) || !text_starts_with(text_between(lines->next, lines->end), "# CHECK"))
    return;
  const char *at = lines->next;
  uint32_t count = 0;
  for (; lines->end - at >= 2 * (ptrdiff_t)sizeof(Bytes); at += sizeof(Bytes)) {
    Bytes breaks = load_bytes(at) == '\n';
    if (has_any(breaks & ((load_bytes(at + 1) != '#') | (load_bytes(at + 3) != 'C'))))
      break;
    count += count_matches(breaks);
  }
  jump_to_line(lines, at, count);
}

void skip_to_line_with(Lines *lines, char wanted) {
  if (can_jump(lines)) {
    const char *at = lines->next;
    uint32_t count = 0;
    for (; lines->end - at >= (ptrdiff_t)sizeof(Bytes) && !has_any(load_bytes(at) == (int8_t)wanted);
         at += sizeof(Bytes))
      count += count_matches(load_bytes(at) == '\n');
    jump_to_line(lines, at, count);
  }
  Line line;
  for (Lines ahead = *lines; next_line(&ahead, &line) && !text_has(line.text, wanted);)
    *lines = ahead;
}

uint32_t count_below(const uint32_t *first, size_t stride, uint32_t count, uint32_t wanted) {
  uint32_t low = 0, high = count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (first[middle * (stride / sizeof(uint32_t))] < wanted)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// How many bytes were removed before `offset`, those that stood right at it included.
static uint32_t removed_before(const Source *source, uint32_t offset) {
  uint32_t count = COUNT_BELOW(source->shifts, offset, offset + 1);
  return count ? source->shifts.items[count - 1].removed : 0;
}

Position position_in_line(const Source *source, const Line *line, const char *at) {
  uint32_t offset = (uint32_t)(at - source->text.start);
  uint32_t origin = (uint32_t)(line->origin - source->text.start);
  if (!source->shifts.count)
    return (Position){line->number, offset - origin + 1};
  uint32_t removed = removed_before(source, offset) - (origin ? removed_before(source, origin - 1) : 0);
  return (Position){line->number, offset - origin + removed + 1};
}

Position position_in_source(const Source *source, const char *at) {
  Line line = {.origin = source->text.start, .number = 1};
  for (Lines lines = source_lines(source); next_line(&lines, &line) && lines.next <= at;)
    ;
  return position_in_line(source, &line, at);
}
