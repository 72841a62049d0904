// The coordinates of a graph. wasm/api/types/layout.js has the format.
#ifndef NEXTUSE_WRITE_JSON_LAYOUT_H
#define NEXTUSE_WRITE_JSON_LAYOUT_H

#include "layout/layout.h"
#include "support/buffer.h"

void put_layout(Buffer *out, const Flow *flow, const Layout *layout);

#endif
