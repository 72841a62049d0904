#include "read/mir/locations.h"

#include "read/mir/module.h"
#include "support/scan.h"

static SourceLocation take_node(const void *module, Text *chain) {
  SourceLocation location = resolve_location(module, *chain);
  Text call = node_field(metadata_node(module, *chain), "inlinedAt: "), rest = call;
  bool is_reference = eat_char(&rest, '!') && take_while(&rest, is_digit).length;
  *chain = is_reference ? text_between(call.start, rest.start) : call;
  return location;
}

SourceLocation location_of_node(Locations *locations, Text node) {
  return read_chain(locations, node, take_node);
}
