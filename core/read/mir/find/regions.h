// One pass over the text, from anchor to anchor.
#ifndef NEXTUSE_READ_MIR_FIND_REGIONS_H
#define NEXTUSE_READ_MIR_FIND_REGIONS_H

#include "read/find/search.h"

void find_regions(Search *search);

#endif
