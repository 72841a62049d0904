#include "write/text/values.h"

#include "write/text/cells.h"

enum { MOST_NAMES = 8 };

void put_value_names(Buffer *out, const Flow *flow, const Values *values, uint32_t count) {
  for (uint32_t i = 0; i < MIN(count, MOST_NAMES); i++) {
    put(out, i ? ", " : "");
    put_shown(out, flow->function->registers.items[values->items[i].reg].name);
  }
  if (count > MOST_NAMES)
    put_format(out, " and %u more", count - MOST_NAMES);
}
