// Which copies between VGPRs and AGPRs are spills. Matrix instructions need such copies too, so it
// depends on what else happens to the AGPR: a value is only parked there if nothing computes with it.
#ifndef NEXTUSE_ANALYSIS_SPILLS_AGPR_SPILLS_H
#define NEXTUSE_ANALYSIS_SPILLS_AGPR_SPILLS_H

#include "analysis/spills/tracing.h"

// Quick, for a function that may need no tracing at all.
bool copies_between_vector_banks(const Function *function);

// The operands, by rising id, with which a copy parks a VGPR's value in an AGPR or fetches it back.
IdArray find_agpr_spills(Arena *arena, const Tracing *tracing);

#endif
