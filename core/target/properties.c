#include "target/properties.h"

#include "support/scan.h"

// Larger numbers are mistakes, and would overflow the sums that they go into.
enum { LARGEST_NUMBER = 1 << 28 };

// Takes keys until the properties have one.
static const Property *take_property(const Properties *properties, Text *keys) {
  while (keys->length) {
    Text key = take_until(keys, '|');
    eat_char(keys, '|');
    for (Id i = 0; i < properties->count; i++)
      if (text_equal(properties->items[i].key, key))
        return &properties->items[i];
  }
  return NULL;
}

const Property *find_property(const Properties *properties, const char *keys) {
  Text rest = text_of(keys);
  return take_property(properties, &rest);
}

Text property_text(const Properties *properties, const char *keys) {
  const Property *property = find_property(properties, keys);
  return property ? trim(property->value) : (Text){0};
}

uint32_t take_listed_number(Text *list) {
  uint32_t number;
  skip_blanks(list);
  if (!take_number(list, &number) || number > LARGEST_NUMBER)
    return NO_ID;
  return list->length == 0 || eat_char(list, ',') || is_blank(first_char(*list)) ? number : NO_ID;
}

uint32_t property_number(const Properties *properties, const char *keys) {
  Text rest = text_of(keys);
  for (const Property *property; (property = take_property(properties, &rest));) {
    Text value = property->value;
    uint32_t number = take_listed_number(&value);
    if (number != NO_ID)
      return number;
  }
  return NO_ID;
}

bool property_is_set(const Properties *properties, const char *keys) {
  Text rest = text_of(keys);
  for (const Property *property; (property = take_property(properties, &rest));)
    if (is_listed(trim(property->value), "1 true True"))
      return true;
  return false;
}
