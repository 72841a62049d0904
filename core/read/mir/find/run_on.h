// Restores line breaks that were lost, as when a text is copied from a web page.
#ifndef NEXTUSE_READ_MIR_FIND_RUN_ON_H
#define NEXTUSE_READ_MIR_FIND_RUN_ON_H

#include "read/find/search.h"

void restore_mir_breaks(Search *search, Breaks *breaks);

#endif
