// NVIDIA's code and figures: SASS, a cubin's attributes, and what ptxas and cuobjdump report.
#ifndef NEXTUSE_READ_ASSEMBLY_SASS_LANGUAGE_H
#define NEXTUSE_READ_ASSEMBLY_SASS_LANGUAGE_H

#include "read/find/search.h"

extern const InputLanguage SASS_LANGUAGE;

#endif
