// Which copies between VGPRs and AGPRs are spills. Matrix instructions need such copies too, so it
// depends on what else happens to the AGPR: a value is spilled there only if nothing computes with it.
#ifndef NEXTUSE_ANALYSIS_SPILLS_AGPR_SPILLS_H
#define NEXTUSE_ANALYSIS_SPILLS_AGPR_SPILLS_H

#include "analysis/spills/tracing.h"

// Quick, for a function that may need no tracing at all.
bool copies_between_vector_banks(const Function *function);

// The operands, by rising id, with which a copy spills a VGPR's value to an AGPR or reloads it.
IdArray find_agpr_spills(Arena *arena, const Tracing *tracing);

#endif
