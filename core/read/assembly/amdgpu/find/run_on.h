// Restores line breaks that were lost, as when a text is copied from a web page.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_FIND_RUN_ON_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_FIND_RUN_ON_H

#include "read/find/search.h"

// Whether the line holds several of assembly.
bool assembly_runs_on(Text line);
void restore_assembly_breaks(Search *search, Breaks *breaks);

#endif
