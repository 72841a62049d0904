// What fills the peak, as sections of the summary.
#ifndef NEXTUSE_WRITE_TEXT_FILL_H
#define NEXTUSE_WRITE_TEXT_FILL_H

#include "analysis/fill/fill.h"
#include "support/buffer.h"

void put_fill_sections(Buffer *out, const Fill *fill, bool color);

#endif
