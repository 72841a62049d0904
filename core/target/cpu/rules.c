#include "target/cpu/rules.h"

Text lower_case(Text name, NameSpace *space) {
  uint32_t length = MIN(name.length, (uint32_t)sizeof space->letters);
  for (uint32_t i = 0; i < length; i++)
    space->letters[i] = (char)(is_upper(name.start[i]) ? name.start[i] | ' ' : name.start[i]);
  return (Text){space->letters, length};
}

RegisterClass class_by_rules(const ClassRule *rules, Text name) {
  NameSpace space;
  name = lower_case(name, &space);
  for (const ClassRule *rule = rules; rule->names && name.length; rule++)
    if (is_listed(name, rule->names))
      return (RegisterClass){.bank = rule->bank,
                             .bits =
                                 rule->member_bits == SCALABLE_BITS ? 0 : rule->members * rule->member_bits,
                             .lanes = rule->lanes ? rule->lanes : first_lanes(rule->members),
                             .lane_kind = rule->members > 1 ? LANES_ARE_MEMBERS : LANES_ARE_BYTES,
                             .member_bits = rule->member_bits,
                             .implied = rule->implied};
  return (RegisterClass){.bank = BANK_REG};
}

// The number that the name has under the rule, or NO_ID.
static uint32_t number_by_rule(const NameRule *rule, Text name) {
  Text pattern = text_of(rule->pattern);
  if (!text_has(pattern, '#')) {
    for (uint32_t number = 0; pattern.length; number++, skip_blanks(&pattern))
      if (text_equal(take_while(&pattern, is_not_blank), name))
        return number;
    return NO_ID;
  }
  Text stem = take_until(&pattern, '#');
  eat_char(&pattern, '#');
  uint32_t number;
  bool fits = name.length > stem.length && text_equal(take(&name, stem.length), stem) &&
              take_number(&name, &number) && number < rule->count && text_equal(name, pattern);
  return fits ? number : NO_ID;
}

static PhysicalRange single_by_rules(const NameRule *rules, Text name) {
  for (const NameRule *rule = rules; rule->pattern; rule++) {
    uint32_t number = number_by_rule(rule, name);
    if (number != NO_ID)
      return (PhysicalRange){.lanes = rule->lanes,
                             .bank = rule->bank,
                             .first = rule->first + number * MAX(rule->scale, 1),
                             .count = MAX(rule->members, 1),
                             .stride = 1,
                             .bits = rule->bits,
                             .stem = rule->stem};
  }
  return (PhysicalRange){.bank = BANK_REG};
}

PhysicalRange physical_by_rules(const NameRule *rules, Text name) {
  NameSpace space;
  name = lower_case(name, &space);
  PhysicalRange range = single_by_rules(rules, name);
  if (range.count) {
    range.stem = range.count > 1 ? range.stem : NULL;
    return range;
  }
  range = single_by_rules(rules, take_until(&name, '_'));
  while (range.stem && eat_char(&name, '_')) {
    PhysicalRange next = single_by_rules(rules, take_until(&name, '_'));
    if (range.count == 1 && next.first != range.first)
      range.stride = (next.first + MOST_IN_SET - range.first) % MOST_IN_SET;
    if (next.bank != range.bank || next.first != range_member(&range, range.count) ||
        range.count >= MOST_IN_SET)
      return (PhysicalRange){.bank = BANK_REG};
    range.count += next.count;
  }
  return range.stem ? range : (PhysicalRange){.bank = BANK_REG};
}

Subregister some_part_of(const RegisterClass *of) {
  return (Subregister){of->lanes, true};
}

// Takes the next feature, and gives its name.
static Text take_feature(Text *features, bool *on) {
  Text feature = trim(take_until(features, ','));
  eat_char(features, ',');
  *on = !eat_char(&feature, '-');
  eat_char(&feature, '+');
  return feature;
}

bool has_feature(const Subtarget *subtarget, const char *name) {
  bool found = false, on;
  for (Text features = subtarget->features; features.length;)
    if (text_is(take_feature(&features, &on), name))
      found = on;
  return found;
}

RegisterSet reserved_by_features(const Subtarget *subtarget, const char *stem) {
  RegisterSet reserved = 0;
  bool on;
  uint32_t number;
  for (Text features = subtarget->features; features.length;) {
    Text feature = take_feature(&features, &on);
    if (eat(&feature, stem) && take_number(&feature, &number) && number < MOST_IN_SET && on)
      reserved |= REGISTER(number);
  }
  return reserved;
}

RegisterSet as_frame_pointer(const Subtarget *subtarget, RegisterSet reg) {
  if (subtarget->needs_frame_pointer || subtarget->set_up & reg)
    return reg;
  return subtarget->may_keep_frame_pointer ? reg & ~subtarget->written : 0;
}

RegisterSet as_base_pointer(const Subtarget *subtarget, RegisterSet reg) {
  return subtarget->needs_base_pointer ? reg : 0;
}
