#include "ir/function.h"

const Property *function_property(const Function *function, const char *key) {
  Text wanted = text_of(key);
  for (uint32_t i = 0; i < function->properties.count; i++)
    if (text_equal(function->properties.items[i].key, wanted))
      return &function->properties.items[i];
  return NULL;
}
