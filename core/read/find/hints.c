#include "read/find/hints.h"

#include "support/array.h"
#include "support/scan.h"
#include "target/machines.h"

enum { LONGEST_VALUE = 64 };

static bool is_separator(char c) {
  return c == '=' || c == ' ' || c == '"' || c == '\'';
}

static bool is_value_char(char c) {
  return is_word_char(c) || c == '-' || c == '.';
}

static Text value_after(Text text, const char *key) {
  while (eat_through(&text, key)) {
    if (take_while(&text, is_separator).length == 0)
      continue;
    Text value = take_while(&text, is_value_char);
    if (is_letter(first_char(value)) && value.length <= LONGEST_VALUE)
      return value;
  }
  return (Text){0};
}

static Text find_triple(Text text) {
  Text triple = value_after(text, "target triple");
  if (!triple.length)
    triple = value_after(text, "-mtriple");
  // These also take values that are no triple.
  static const char LOOSE_KEYS[][9] = {"-triple", "-target", "-march", "_target"};
  for (size_t i = 0; i < COUNT_OF(LOOSE_KEYS) && !triple.length; i++) {
    Text value = value_after(text, LOOSE_KEYS[i]);
    if (is_known_machine(machine_of_triple(value)) && !text_starts_with(value, "armv"))
      triple = value;
  }
  // Assembly appends the processor.
  const char *cpu = text_find(triple, "-gfx");
  triple = cpu ? text_between(triple.start, cpu) : triple;
  triple.length -= cpu && last_char(triple) == '-';
  return triple;
}

Text take_gpu_name(Text *text) {
  while (eat_through(text, "gfx")) {
    const char *start = text->start - 3;
    Text number = take_while(text, is_word_char);
    if (is_digit(first_char(number)) && (number.length == 3 || number.length == 4))
      return text_between(start, text->start);
  }
  return (Text){0};
}

static Text find_cpu(Text text) {
  Text cpu = value_after(text, "-mcpu");
  if (!cpu.length)
    cpu = value_after(text, "target-cpu");
  return cpu.length ? cpu : take_gpu_name(&text);
}

static bool is_feature_char(char c) {
  return is_value_char(c) || c == '+' || c == ',';
}

static Text find_features(Text text) {
  enum { LONGEST_FEATURES = 1024 };
  if (!eat_through(&text, "-mattr") || !take_while(&text, is_separator).length)
    return (Text){0};
  Text features = take_while(&text, is_feature_char);
  // A sentence may end here.
  features.length -= last_char(features) == '.' || last_char(features) == ',';
  return features.length <= LONGEST_FEATURES ? features : (Text){0};
}

void gather_hints(Hints *hints, Text text) {
  if (!hints->triple.length)
    hints->triple = find_triple(text);
  if (!hints->cpu.length)
    hints->cpu = find_cpu(text);
  // With several RUN lines, a later one's features do not belong to the first one's processor.
  const char *cpu = hints->cpu.start;
  if (cpu && text.length && cpu >= text.start && cpu < text_end(text)) {
    const char *next = text_find(text_between(cpu, text_end(text)), "-mcpu");
    text = next ? text_between(text.start, next) : text;
  }
  if (!hints->mattr.length)
    hints->mattr = find_features(text);
  if (!hints->wave_size && text_find(text, "+wavefrontsize32"))
    hints->wave_size = 32;
  if (!hints->wave_size && (text_find(text, "+wavefrontsize64") || text_find(text, "-mwavefrontsize64")))
    hints->wave_size = 64;
}
