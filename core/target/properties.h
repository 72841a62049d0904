// What an input states about a function beside its code. Readers collect it, and the target interprets it.
#ifndef NEXTUSE_TARGET_PROPERTIES_H
#define NEXTUSE_TARGET_PROPERTIES_H

#include "support/diagnostics.h"

typedef struct {
  Text key;   // As written.
  Text value; // Without quotes; may be empty.
  Position position;
} Property;

typedef ARRAY(Property) Properties;

// In these, `keys` have a "|" between them, and the first that is there counts.
// NULL when there is none.
const Property *find_property(const Properties *properties, const char *keys);
// Empty when there is none.
Text property_text(const Properties *properties, const char *keys);
// Of the first that is a number, else NO_ID. An expression, such as "0+max(…)", is none.
uint32_t property_number(const Properties *properties, const char *keys);
// Whether any of them is 1 or true.
bool property_is_set(const Properties *properties, const char *keys);

// Takes the next of a list such as "1, 256"; NO_ID when it is no number.
uint32_t take_listed_number(Text *list);

#endif
