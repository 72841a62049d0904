// AMDGPU assembly and disassembly as an input language.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_FIND_LANGUAGE_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_FIND_LANGUAGE_H

#include "read/find/search.h"

extern const InputLanguage AMDGPU_ASSEMBLY_LANGUAGE;

#endif
