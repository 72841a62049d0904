// The `layout` query; wasm/types/layout.js describes its answer.
#include "layout/layout.h"
#include "query/request.h"

// Keeps every coordinate exact as a JavaScript number.
enum { LARGEST_SIZE = 100000 };

static uint32_t argument_size(Request *request, const char *name, uint32_t least, uint32_t otherwise) {
  uint32_t size = argument_number(request, name, otherwise);
  if (size < least || size > LARGEST_SIZE)
    refuse(request, "%s must be from %u to %d pixels", name, least, LARGEST_SIZE);
  return size;
}

// The answer is nothing but numbers, so it is written directly.
static void put_number(Buffer *out, const char *before, int64_t number) {
  put(out, before);
  put_integer(out, number);
}

static void put_boxes(Buffer *out, const Box *boxes, uint32_t count) {
  for (Id i = 0; i < count; i++) {
    put_number(out, i ? ",{\"x\":" : "{\"x\":", boxes[i].x);
    put_number(out, ",\"y\":", boxes[i].y);
    put_number(out, ",\"width\":", boxes[i].width);
    put_number(out, ",\"height\":", boxes[i].height);
    put_char(out, '}');
  }
}

static void put_edges(Buffer *out, const Layout *layout) {
  for (Id i = 0; i < layout->edges.count; i++) {
    const LayoutEdge *edge = &layout->edges.items[i];
    put_number(out, i ? ",{\"from\":" : "{\"from\":", edge->from);
    put_number(out, ",\"to\":", edge->to);
    put(out, edge->back ? ",\"back\":true" : ",\"back\":false");
    for (uint32_t j = 0; j < edge->point_count; j++) {
      Point point = layout->points.items[edge->first_point + j];
      put_number(out, j ? "," : ",\"points\":[", point.x);
      put_number(out, ",", point.y);
    }
    put(out, "]}");
  }
}

static void answer_layout(Request *request) {
  LayoutOptions options = {.block_width = argument_size(request, "blockWidth", LEAST_BLOCK_SIDE, 240),
                           .header_height = argument_size(request, "headerHeight", LEAST_BLOCK_SIDE, 24),
                           .line_height = argument_size(request, "lineHeight", 0, 16),
                           .max_lines = argument_number(request, "maxLines", 12)};
  const LoadedFunction *loaded = request_failed(request) ? NULL : request_function(request);
  if (!loaded)
    return;
  Layout layout = lay_out(request->arena, loaded->flow, options);
  Buffer *out = request->out;
  put_number(out, "{\"width\":", layout.width);
  put_number(out, ",\"height\":", layout.height);
  put(out, ",\"blocks\":[");
  put_boxes(out, layout.blocks, loaded->function->blocks.count);
  put(out, "],\"loops\":[");
  put_boxes(out, layout.loops, loaded->flow->loops.list.count);
  put(out, "],\"edges\":[");
  put_edges(out, &layout);
  put(out, "]}");
}

const Query GRAPH_QUERIES[] = {{"layout", answer_layout}, {0}};
