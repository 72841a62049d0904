// Finds the parts of a text that hold assembly. Which functions these hold is for the parser to say.
#ifndef NEXTUSE_READ_ASSEMBLY_FIND_STRETCHES_H
#define NEXTUSE_READ_ASSEMBLY_FIND_STRETCHES_H

#include "read/find/search.h"

typedef struct {
  Lines lines;
  Margin margin;
} Stretch;

typedef ARRAY(Stretch) Stretches;

// Claims them too.
Stretches find_stretches(Search *search);

#endif
