// The summary's section on the spills that the compiler made.
#ifndef NEXTUSE_WRITE_TEXT_REAL_SPILLS_H
#define NEXTUSE_WRITE_TEXT_REAL_SPILLS_H

#include "analysis/spills/spills.h"

// Writes nothing when there are none.
// `memory` is the target's word for where they go.
void put_real_spills_section(Buffer *out, const RealSpills *spills, const char *memory, bool color);

#endif
