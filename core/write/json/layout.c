#include "write/json/layout.h"

#include "write/json/stream.h"

static void stream_boxes(JsonStream *stream, const char *key, const Box *boxes, uint32_t count) {
  stream_array(stream, key);
  for (Id i = 0; i < count; i++) {
    Json item = json_object(stream_next(stream), NULL);
    json_integer(item, "x", boxes[i].x);
    json_integer(item, "y", boxes[i].y);
    json_integer(item, "width", boxes[i].width);
    json_integer(item, "height", boxes[i].height);
  }
  stream_close(stream);
}

static void json_edge(Json item, const Layout *layout, const LayoutEdge *edge) {
  json_integer(item, "from", edge->from);
  json_integer(item, "to", edge->to);
  json_bool(item, "back", edge->back);
  Json points = json_array(item, "points");
  for (uint32_t i = 0; i < edge->point_count; i++) {
    Point point = layout->points.items[edge->first_point + i];
    json_integer(points, NULL, point.x);
    json_integer(points, NULL, point.y);
  }
}

void put_layout(Buffer *out, const Flow *flow, const Layout *layout) {
  JsonStream stream = json_stream(out);
  Json head = stream_object(&stream, NULL);
  json_integer(head, "width", layout->width);
  json_integer(head, "height", layout->height);
  stream_boxes(&stream, "blocks", layout->blocks, flow->function->blocks.count);
  stream_boxes(&stream, "loops", layout->loops, flow->loops.list.count);
  stream_array(&stream, "edges");
  for (Id i = 0; i < layout->edges.count; i++)
    json_edge(json_object(stream_next(&stream), NULL), layout, &layout->edges.items[i]);
  stream_close(&stream);
  stream_close(&stream);
}
