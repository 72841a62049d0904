// The `layout` query; wasm/api/types/layout.js describes its answer.
#include "query/request.h"
#include "write/json/layout.h"

// Keeps every coordinate exact as a JavaScript number.
enum { LARGEST_SIZE = 100000 };

static void answer_layout(Request *request) {
  const LoadedFunction *loaded = request_function(request);
  if (!loaded)
    return;
  LayoutOptions options = {.block_width = argument_number(request, "blockWidth", 240),
                           .header_height = argument_number(request, "headerHeight", 24),
                           .line_height = argument_number(request, "lineHeight", 16),
                           .max_lines = argument_number(request, "maxLines", 12)};
  Layout layout = lay_out(request->arena, loaded->flow, options);
  put_layout(request->out, loaded->flow, &layout);
}

static const Parameter LAYOUT_PARAMETERS[] = {
    {"blockWidth", PARAMETER_NUMBER, .least = LEAST_BLOCK_SIDE, .most = LARGEST_SIZE},
    {"headerHeight", PARAMETER_NUMBER, .least = LEAST_BLOCK_SIDE, .most = LARGEST_SIZE},
    {"lineHeight", PARAMETER_NUMBER, .most = LARGEST_SIZE},
    {"maxLines", PARAMETER_NUMBER},
    {0},
};

const Query GRAPH_QUERIES[] = {{"layout", answer_layout, {FUNCTION_PARAMETERS, LAYOUT_PARAMETERS}}, {0}};
