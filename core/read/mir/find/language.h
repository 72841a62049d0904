// MIR as an input language.
#ifndef NEXTUSE_READ_MIR_FIND_LANGUAGE_H
#define NEXTUSE_READ_MIR_FIND_LANGUAGE_H

#include "read/find/search.h"

extern const InputLanguage MIR_LANGUAGE;

#endif
