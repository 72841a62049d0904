// A value's name in the user's program.
#ifndef NEXTUSE_READ_SOURCES_VARIABLE_H
#define NEXTUSE_READ_SOURCES_VARIABLE_H

#include "support/text.h"

typedef enum { NAMED_BY_DEBUG_INFO, NAMED_BY_TRITON_IR, NAMED_BY_SOURCE } NamedBy;

typedef struct {
  Text name; // Empty for none.
  Text type; // "256x128 f32"; empty when it is not known.
  NamedBy named_by;
} Variable;

#endif
