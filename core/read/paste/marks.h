// Lines that mean the same whatever language stands around them. Each text has no blanks around it.
#ifndef NEXTUSE_READ_PASTE_MARKS_H
#define NEXTUSE_READ_PASTE_MARKS_H

#include "support/scan.h"

// "..." and other signs that lines were left out.
bool is_omission(Text text);

#endif
