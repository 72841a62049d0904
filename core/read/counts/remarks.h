// The compiler's resource-usage remarks as an input language. They give each kernel's figures, and no code.
#ifndef NEXTUSE_READ_COUNTS_REMARKS_H
#define NEXTUSE_READ_COUNTS_REMARKS_H

#include "read/find/search.h"

extern const InputLanguage REMARKS_LANGUAGE;

#endif
