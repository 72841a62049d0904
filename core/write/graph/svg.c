#include "write/graph/svg.h"

#include "layout/layout.h"
#include "write/graph/card.h"

// A character of the 11-pixel font is at most 6.7 pixels wide.
enum {
  BLOCK_WIDTH = 496,
  HEADER_HEIGHT = 24,
  LINE_HEIGHT = 15,
  BASELINE = 11,
  PADDING = 8,
  NEED_END = 38,
  TEXT_START = 46,
  PAGE_MARGIN = 16,
  TITLE_HEIGHT = 62,
  LEAST_WIDTH = 640,
  TITLE_COLUMNS = 34,
};

// The drawing brings its own background, so it is legible even where the page's theme is not the system's.
static const char STYLE[] =
    "<style>\n"
    "svg{font:11px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace}\n"
    "text,marker{fill:#1f2328}.page,.block{fill:#fff}.block{stroke:#818b98}.quiet{fill:#454c54}\n"
    ".title{font-size:14px}.title,.name,.peak{font-weight:700}.end{text-anchor:end}\n"
    ".heat{fill:#f0883e}.mark{fill:none;stroke:#cf222e;stroke-width:2}\n"
    ".loop{fill:#3b82d9;fill-opacity:.07;stroke:#3b82d9}\n"
    ".edge,.back{fill:none;stroke:#59636e;stroke-width:1.3;marker-end:url(#arrow)}.back{stroke:#3b82d9}\n"
    "@media(prefers-color-scheme:dark){text,marker{fill:#f0f6fc}.page,.block{fill:#0d1117}"
    ".quiet{fill:#c5cdd6}.edge{stroke:#9198a1}.mark{stroke:#ff7b72}}\n"
    "</style>\n";

// "<rect class="loop" x="1" y="2"", left open.
static void open_element(Buffer *out, const char *name, const char *classes, int64_t x, int64_t y) {
  put_format(out, "<%s class=\"%s\" x=\"%lld\" y=\"%lld\"", name, classes, (long long)x, (long long)y);
}

static void open_text(Buffer *out, const char *classes, int64_t x, int64_t y) {
  open_element(out, "text", classes, x, y);
  put_char(out, '>');
}

static void close_text(Buffer *out) {
  put(out, "</text>\n");
}

static void put_rect(Buffer *out, const char *classes, Box box, const char *attributes) {
  open_element(out, "rect", classes, box.x, box.y);
  put_format(out, " width=\"%lld\" height=\"%lld\" rx=\"4\"%s/>\n", (long long)box.width,
             (long long)box.height, attributes);
}

// Gives the y of the next line.
static int64_t put_hidden(Buffer *out, uint32_t count, int64_t y) {
  if (count == 0)
    return y;
  open_text(out, "quiet", TEXT_START, y + BASELINE);
  put_format(out, "… %u more", count);
  close_text(out);
  return y + LINE_HEIGHT;
}

static void put_row(Buffer *out, Ranking *ranking, Id row, int64_t y) {
  const Flow *flow = ranking->model->flow;
  Bank bank = leading_bank(flow);
  bool is_peak = row == flow->pressure.peaks[bank].row;
  if (is_peak)
    put_rect(out, "mark", (Box){0, y, BLOCK_WIDTH, LINE_HEIGHT}, "");
  open_text(out, is_peak ? "peak end" : "quiet end", NEED_END, y + BASELINE);
  put_format(out, "%s%u", is_peak ? "▲" : "", flow->pressure.of_row[row].need[bank]);
  close_text(out);
  open_text(out, is_peak ? "peak row" : "row", TEXT_START, y + BASELINE);
  Buffer furthest = {.arena = ranking->arena};
  put_card_furthest(&furthest, ranking, row, SYNTAX_XML);
  put_card_instruction(out, flow, row, buffer_text(&furthest), SYNTAX_XML);
  close_text(out);
  open_text(out, "quiet end", BLOCK_WIDTH - PADDING, y + BASELINE);
  put_text(out, buffer_text(&furthest));
  close_text(out);
}

static void open_group(Buffer *out, int64_t x, int64_t y) {
  put_format(out, "<g transform=\"translate(%lld %lld)\">\n", (long long)x, (long long)y);
}

static void put_block(Buffer *out, Ranking *ranking, Id block, Box box, uint32_t max_lines) {
  const Flow *flow = ranking->model->flow;
  Card card = block_card(flow, block, max_lines);
  open_group(out, box.x, box.y);
  box.x = box.y = 0;
  put_rect(out, "block", box, "");
  // Squared, since it is the blocks near the peak that should stand out.
  put_rect(out, "heat", box,
           format_string(ranking->arena, " fill-opacity=\".%02u\"", (unsigned)(38 * card.heat * card.heat)));
  open_text(out, "name", PADDING, BASELINE + 4);
  put_card_name(out, &flow->function->blocks.items[block], SYNTAX_XML);
  close_text(out);
  open_text(out, "name end", BLOCK_WIDTH - PADDING, BASELINE + 4);
  put(out, card.has_peak ? "▲ " : is_reachable(&flow->order, block) ? "" : "unreachable: ");
  put_card_needs(out, flow, card.peaks.need);
  close_text(out);
  int64_t y = put_hidden(out, card.hidden_above, HEADER_HEIGHT - 3);
  for (Id row = card.first_row; row < card.end_row; row++, y += LINE_HEIGHT)
    put_row(out, ranking, row, y);
  put_hidden(out, card.hidden_below, y);
  put(out, "</g>\n");
}

static void put_loops_and_edges(Buffer *out, const Flow *flow, const Layout *layout) {
  for (Id loop = 0; loop < flow->loops.list.count; loop++) {
    Box box = layout->loops[loop];
    put_rect(out, "loop", box, "");
    open_text(out, "quiet", box.x + PADDING, box.y + BASELINE + 3);
    put_format(out, "loop, depth %u", flow->loops.list.items[loop].depth);
    close_text(out);
  }
  for (Id i = 0; i < layout->edges.count; i++) {
    const LayoutEdge *edge = &layout->edges.items[i];
    const Point *points = layout->points.items + edge->first_point;
    put_format(out, "<path class=\"%s\" d=\"M", edge->back ? "back" : "edge");
    for (uint32_t j = 0; j < edge->point_count; j++)
      put_format(out, " %lld,%lld", (long long)points[j].x, (long long)points[j].y);
    put(out, "\"/>\n");
  }
}

static void put_title(Buffer *out, const Model *model) {
  const Flow *flow = model->flow;
  open_text(out, "title", PAGE_MARGIN, 26);
  put_function_title(out, flow->function, SYNTAX_XML, TITLE_COLUMNS * (flow->function->pass.length ? 1 : 2));
  close_text(out);
  open_text(out, "name", PAGE_MARGIN, 26 + 18);
  put_peaks(out, flow);
  close_text(out);
  open_text(out, "quiet", PAGE_MARGIN, 26 + 18 + LINE_HEIGHT);
  put_format(out, "each row: %s need, instruction, furthest next use (%s model)",
             bank_name(flow_machine(flow), leading_bank(flow)), model_name(model->kind));
  close_text(out);
}

void svg_add_function(Svg *svg, Arena *arena, Model *model, uint32_t max_lines) {
  const Flow *flow = model->flow;
  Buffer *out = &svg->body;
  Layout layout = lay_out(arena, flow, (LayoutOptions){BLOCK_WIDTH, HEADER_HEIGHT, LINE_HEIGHT, max_lines});
  Ranking ranking = ranking_new(arena, model);
  open_group(out, 0, svg->height);
  put_title(out, model);
  open_group(out, 0, TITLE_HEIGHT);
  put_loops_and_edges(out, flow, &layout);
  for (Id block = 0; block < flow->function->blocks.count; block++)
    put_block(out, &ranking, block, layout.blocks[block], max_lines);
  put(out, "</g>\n</g>\n");
  svg->width = MAX(svg->width, MAX(layout.width, LEAST_WIDTH));
  svg->height += TITLE_HEIGHT + layout.height;
}

void put_svg(Buffer *out, const Svg *svg) {
  long long width = svg->width, height = svg->height;
  put_format(
      out,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%lld\" height=\"%lld\" viewBox=\"0 0 %lld %lld\" "
      "role=\"img\">\n<title>Control-flow graph with register pressure</title>\n%s"
      "<marker id=\"arrow\" viewBox=\"0 0 6 6\" refX=\"6\" refY=\"3\" markerWidth=\"5.5\" "
      "markerHeight=\"5.5\" orient=\"auto\"><path d=\"M0,0 6,3 0,6z\"/></marker>\n",
      width, height, width, height, STYLE);
  put_rect(out, "page", (Box){0, 0, width, height}, "");
  put_text(out, buffer_text(&svg->body));
  put(out, "</svg>\n");
}
