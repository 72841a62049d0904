// Lines of the user's source, under the line of an answer that names them.
#ifndef NEXTUSE_WRITE_TEXT_QUOTE_H
#define NEXTUSE_WRITE_TEXT_QUOTE_H

#include "ir/function.h"
#include "support/buffer.h"

// "          52 | acc = …" and a line break; nothing when the source that was compiled is not at hand.
void put_quote(Buffer *out, const Function *function, SourceLocation location);

// "kernel.hip:12" in at most `width` columns. A long name loses its start, and never its line.
Text place_label(Arena *arena, SourceLocation location, uint32_t width);

#endif
