// The source locations of a function's instructions, each with the calls that it was inlined into.
#ifndef NEXTUSE_READ_LOCATIONS_H
#define NEXTUSE_READ_LOCATIONS_H

#include "ir/builder.h"

// Many instructions share a location, and more share its calls, so each is worked out once.
typedef struct {
  FunctionBuilder *builder;
  const void *context; // For a TakeLink.
  NameMap by_spelling;
  ARRAY(const SourceLocation *) known;
} Locations;

// Reads the first location of a chain, and leaves the rest.
typedef SourceLocation (*TakeLink)(const void *context, Text *chain);

Locations locations_start(FunctionBuilder *builder, const void *context);
SourceLocation read_chain(Locations *locations, Text chain, TakeLink take_link);
// From the comment that LLVM prints in dumps and in assembly: "lib.h:8:3 @[ kernel.cl:20:7 ]".
SourceLocation location_in_comment(Locations *locations, Text comment);

#endif
