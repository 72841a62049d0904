// The lines that use scratch for something other than spills.
#ifndef NEXTUSE_WRITE_TEXT_PRIVATE_SCRATCH_H
#define NEXTUSE_WRITE_TEXT_PRIVATE_SCRATCH_H

#include "analysis/findings.h"
#include "support/buffer.h"

void put_private_scratch_section(Buffer *out, const Findings *findings, uint32_t most, bool color);

#endif
