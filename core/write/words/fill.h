// Names for what fills the registers, which the summary, the JSON and the page all show.
#ifndef NEXTUSE_WRITE_WORDS_FILL_H
#define NEXTUSE_WRITE_WORDS_FILL_H

#include "analysis/fill/fill.h"

// "carried round the loop".
const char *fill_kind_label(FillKind kind);
// "kernels.py:51", or for line 0, "no source line".
const char *source_line_label(Arena *arena, SourceLocation source);
// "acc, 256x128 f32"; empty for none.
const char *variable_label(Arena *arena, Variable variable);
// "VGPR", "VGPR and AGPR".
const char *banks_title(Arena *arena, const Machine *machine, unsigned banks);

#endif
