// A cubin's attributes, which give each function's registers, limit, frame and spills without its code.
#ifndef NEXTUSE_READ_BINARY_CUBIN_H
#define NEXTUSE_READ_BINARY_CUBIN_H

#include "read/binary/code_object.h"

CodeObjectReader read_cubin;

#endif
