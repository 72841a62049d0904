// The source locations of a function's instructions, each with the calls that it was inlined into.
#ifndef NEXTUSE_READ_MIR_LOCATIONS_H
#define NEXTUSE_READ_MIR_LOCATIONS_H

#include "ir/builder.h"
#include "read/mir/module.h"

// Many instructions share a location, and more share its calls, so each is worked out once.
typedef struct {
  FunctionBuilder *builder;
  const Module *module; // May be NULL.
  NameMap by_spelling;
  ARRAY(const SourceLocation *) known;
} Locations;

Locations locations_start(FunctionBuilder *builder, const Module *module);
// From what follows "debug-location": "!12" or "!DILocation(line: 3, ...)".
SourceLocation location_of_node(Locations *locations, Text node);
// From the comment that a dump puts after an instruction: "lib.h:8:3 @[ kernel.cl:20:7 ]".
SourceLocation location_in_comment(Locations *locations, Text comment);

#endif
