// AMDGPU's metadata, from the MessagePack of a code object's note to the YAML that assembly has.
#ifndef NEXTUSE_READ_BINARY_METADATA_H
#define NEXTUSE_READ_BINARY_METADATA_H

#include "support/array.h"
#include "support/buffer.h"

typedef struct {
  Text descriptor;     // Its symbol, "NAME.kd".
  bool has_counts;     // Of spills. Assembly that no compiler wrote may have none.
  bool may_have_spill; // It has spills, scratch or a stack of unknown size.
} KernelMetadata;

typedef struct {
  Text target; // "amdgcn-amd-amdhsa--gfx90a:xnack+"; empty before version 4.
  ARRAY(KernelMetadata) kernels;
} Metadata;

// Adds to `metadata`, and writes all but the target and the kernels' arguments. False when it is damaged.
bool read_metadata_note(Arena *arena, Text packed, Metadata *metadata, Buffer *yaml);

// Whether a string of a binary can stand in a line of text, between quotes, and be read as it is.
bool is_quotable(Text string);

#endif
