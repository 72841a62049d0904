// Source locations from the IR's metadata.
#ifndef NEXTUSE_READ_MIR_LOCATIONS_H
#define NEXTUSE_READ_MIR_LOCATIONS_H

#include "read/locations.h"

// From what follows "debug-location": "!12" or "!DILocation(line: 3, ...)". The context of the
// locations is the Module, or NULL.
SourceLocation location_of_node(Locations *locations, Text node);

#endif
