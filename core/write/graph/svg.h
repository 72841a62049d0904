// A stand-alone drawing of control-flow graphs, one function under another.
#ifndef NEXTUSE_WRITE_GRAPH_SVG_H
#define NEXTUSE_WRITE_GRAPH_SVG_H

#include "distance/model.h"

// The document starts with its size, so the functions are kept until all are drawn.
// `(Svg){.body = {.arena = arena}}` is an empty drawing.
typedef struct {
  Buffer body;
  int64_t width, height;
} Svg;

// `arena` is for scratch.
void svg_add_function(Svg *svg, Arena *arena, Model *model, uint32_t max_lines);
void put_svg(Buffer *out, const Svg *svg);

#endif
