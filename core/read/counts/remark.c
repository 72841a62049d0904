#include "read/counts/remark.h"

#include "support/array.h"

// A label comes before those that it ends in.
static const struct {
  char key[28];
  Label label;
} LABELS[] = {{"Function Name", LABEL_NAME},
              {"Kernel Name", LABEL_NAME},
              {"TotalSGPRs", LABEL_SGPRS},
              {"SGPRs", LABEL_SGPRS},
              {"VGPRs", LABEL_VGPRS},
              {"AGPRs", LABEL_AGPRS},
              {"ScratchSize [bytes/lane]", LABEL_SCRATCH},
              {"ScratchSize [bytes/thread]", LABEL_SCRATCH},
              {"Dynamic Stack", LABEL_DYNAMIC_STACK},
              {"Occupancy [waves/SIMD]", LABEL_OCCUPANCY},
              {"SGPRs Spill", LABEL_SGPR_SPILLS},
              {"VGPRs Spill", LABEL_VGPR_SPILLS},
              {"LDS Size [bytes/block]", LABEL_LDS}};

static bool ends_in_label(Text before, Remark *remark) {
  for (size_t i = 0; i < COUNT_OF(LABELS); i++) {
    uint32_t length = (uint32_t)strlen(LABELS[i].key);
    if (text_ends_with(before, LABELS[i].key) && !is_word_char(char_at(before, before.length - length - 1))) {
      remark->label = LABELS[i].label;
      remark->key = (Text){text_end(before) - length, length};
      return true;
    }
  }
  return false;
}

// The last word of the form "file:12:1:", which Clang puts before "remark:" and llc after it.
static Text find_location(Text before) {
  enum { MOST_BYTES = 1024 };
  take(&before, before.length - MIN(before.length, MOST_BYTES));
  Text location = {0};
  while (skip_blanks(&before), before.length) {
    Text word = take_while(&before, is_not_blank), rest = word;
    // A time of day has no name before its numbers.
    if (last_char(word) == ':' && is_digit(char_at(word, word.length - 2)) &&
        !is_digit(last_char(take_until(&rest, ':'))))
      location = (Text){word.start, word.length - 1};
  }
  return location;
}

static bool is_name_part(char c) {
  return !is_blank(c) && c != '\\' && c != '"' && c != '`';
}

// A figure that depends on a callee is an expression, and a name may have been demangled.
static Text take_value(Text *line, Label label) {
  enum { LONGEST_VALUE = 1 << 14 };
  skip_blanks(line);
  if (label != LABEL_NAME && is_digit(first_char(*line)))
    return take_while(line, is_digit);
  Text head = {line->start, MIN(line->length, LONGEST_VALUE)};
  const char *next = text_find(head, ": ");
  const char *end = text_find(next ? text_between(head.start, next) : head, " [-Rpass");
  if (end)
    return trim(take(line, (uint32_t)(end - head.start)));
  return take_while(line, is_name_part);
}

bool take_remark(Text *line, Remark *remark) {
  for (const char *start = line->start; take_until(line, ':'), line->length;) {
    Text before = text_between(start, take(line, 1).start);
    if (!ends_in_label(before, remark))
      continue;
    remark->location = find_location(before);
    remark->value = take_value(line, remark->label);
    if (remark->value.length && *remark->value.start != '\'')
      return true;
  }
  return false;
}

bool read_recorded_remark(Text line, Text next, Remark *remark) {
  *remark = (Remark){0};
  if (!eat_through(&line, "- String:") || !eat_through(&line, "'") ||
      !ends_in_label(take_until(&line, ':'), remark) || !eat_through(&next, ":"))
    return false;
  next = trim(next);
  remark->value = eat_char(&next, '\'') ? take_until(&next, '\'') : next;
  return remark->value.length;
}
