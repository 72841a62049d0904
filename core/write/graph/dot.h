// The control-flow graph for Graphviz: one graph, with a cluster for each function and each loop.
#ifndef NEXTUSE_WRITE_GRAPH_DOT_H
#define NEXTUSE_WRITE_GRAPH_DOT_H

#include "distance/model.h"

void put_dot_start(Buffer *out);
// `index` tells its blocks from those of the other functions.
void put_dot_function(Buffer *out, Arena *arena, Model *model, Id index, uint32_t max_lines);
void put_dot_end(Buffer *out);

#endif
