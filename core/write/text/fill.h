// What holds the registers at the peak.
#ifndef NEXTUSE_WRITE_TEXT_FILL_H
#define NEXTUSE_WRITE_TEXT_FILL_H

#include "analysis/fill/fill.h"
#include "support/buffer.h"

// The `most` largest variables or source lines; kinds of value for code that has neither.
void put_holders_section(Buffer *out, const Fill *fill, uint32_t most, bool color);
// By kind of value. Nothing when the above has said that.
void put_kinds_section(Buffer *out, const Fill *fill, bool color);

#endif
