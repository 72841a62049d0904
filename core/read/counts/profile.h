// The tables of rocprof, rocprofv2 and rocprofv3 as an input language. A row is one dispatch, and has its
// kernel's registers, scratch and LDS, but no count of spills.
#ifndef NEXTUSE_READ_COUNTS_PROFILE_H
#define NEXTUSE_READ_COUNTS_PROFILE_H

#include "read/find/search.h"

extern const InputLanguage PROFILE_LANGUAGE;

#endif
