// Liveness as the threads of a wave see it. A vector write changes only the threads that are on, so it
// ends the old value only if no thread that is off will read that.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_THREADS_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_THREADS_H

#include "read/assembly/amdgpu/code.h"

// Puts what it finds in terms that the liveness of flow/ understands, which knows nothing of threads:
// it marks the writes that keep an old value, and lists the `deaths` of values that only seem to be
// wanted, along a path that no thread takes. It also settles which results of calls are read.
void follow_threads(Code *code);

#endif
