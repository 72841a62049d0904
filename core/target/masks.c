#include "target/masks.h"

#include "support/scan.h"

#include <stdio.h>

enum { LONGEST_NAME = 32 };

static void keep(const RegisterFile *file, Text name, bool keeps, KeptRegisters *kept) {
  PhysicalRange range = file->find_physical(name);
  for (uint32_t i = 0; i < range.count; i++) {
    uint32_t number = range_member(&range, i);
    kept->lanes[range.bank][number] = keeps ? kept->lanes[range.bank][number] | range.lanes : 0;
    kept->bits[range.bank][number] = keeps ? MAX(kept->bits[range.bank][number], range.bits) : 0;
  }
}

// The item is a name, or a run of them such as "f8-9_d".
static void keep_run(const RegisterFile *file, Text item, KeptRegisters *kept) {
  bool keeps = !eat_char(&item, '-');
  Text suffix = item, stem = take_while(&suffix, is_lower);
  uint32_t first, last;
  if (!take_number(&suffix, &first) || !eat_char(&suffix, '-') || !take_number(&suffix, &last)) {
    keep(file, item, keeps, kept);
    return;
  }
  for (uint32_t number = first; number <= last; number++) {
    char name[LONGEST_NAME];
    (void)snprintf(name, sizeof name, "%.*s%u%.*s", TEXT_ARGS(stem), number, TEXT_ARGS(suffix));
    keep(file, text_of(name), keeps, kept);
  }
}

static Text take_word(Text *list) {
  Text word = take_while(list, is_not_blank);
  skip_blanks(list);
  return word;
}

static bool has_any_word(Text name, const char *words) {
  for (Text list = text_of(words); list.length;) {
    Text word = take_word(&list);
    for (uint32_t at = 0; at + word.length <= name.length; at++)
      if (text_equal((Text){name.start + at, word.length}, word))
        return true;
  }
  return false;
}

// False when no rule fits the name.
static bool apply_rules(const RegisterFile *file, Text name, KeptRegisters *kept) {
  bool fits = false;
  *kept = (KeptRegisters){0};
  for (const MaskRule *rule = file->conventions->masks; rule->words; rule++) {
    if (!has_any_word(name, rule->words))
      continue;
    fits = true;
    Text items = text_of(rule->keeps);
    if (eat_char(&items, '='))
      *kept = (KeptRegisters){0};
    while (items.length)
      keep_run(file, take_word(&items), kept);
  }
  return fits;
}

static bool keeps_all_of(const KeptRegisters *kept, const KeptRegisters *part) {
  for (Bank bank = 0; bank < BANK_REG; bank++)
    for (uint32_t number = 0; number < MOST_IN_SET; number++)
      if (part->lanes[bank][number] & ~kept->lanes[bank][number])
        return false;
  return true;
}

// Takes the most common mask that agrees with what is known to be kept, if there is one.
static void complete(const RegisterFile *file, KeptRegisters *kept) {
  KeptRegisters common;
  for (Text names = text_of(file->conventions->common_masks); names.length;) {
    apply_rules(file, take_word(&names), &common);
    if (keeps_all_of(&common, kept)) {
      *kept = common;
      break;
    }
  }
  kept->assumed = true;
}

static bool is_not_sign(char c) {
  return c != '$' && c != '%';
}

void find_kept_registers(const RegisterFile *file, Text mask, KeptRegisters *kept) {
  if (!text_starts_with(mask, "<regmask") && !text_starts_with(mask, "CustomRegMask")) {
    if (!apply_rules(file, mask, kept))
      complete(file, kept);
    return;
  }
  *kept = (KeptRegisters){0};
  Text rest = mask;
  for (take_while(&rest, is_not_sign); rest.length; take_while(&rest, is_not_sign)) {
    take(&rest, 1);
    keep(file, take_while(&rest, is_word_char), true, kept);
  }
  // A dump lists the first 32, and very old ones list none.
  if (text_find(mask, " more...") || text_is(mask, "<regmask>"))
    complete(file, kept);
}
