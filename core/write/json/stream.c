#include "write/json/stream.h"

#include "support/print_json.h"

JsonStream json_stream(Buffer *out) {
  return (JsonStream){.out = out, .pending = json_new_object(arena_new(out->arena)), .is_empty = true};
}

static void start_item(JsonStream *stream, const char *key) {
  if (!stream->is_empty)
    put_char(stream->out, ',');
  stream->is_empty = false;
  if (key) {
    put_json_string(stream->out, key);
    put_char(stream->out, ':');
  }
}

Json stream_next(JsonStream *stream) {
  for (cJSON *item = stream->pending.node->child; item; item = item->next) {
    start_item(stream, item->string);
    put_json_node(stream->out, item);
  }
  arena_clear(stream->pending.arena);
  stream->pending = json_new_object(stream->pending.arena);
  return stream->pending;
}

static Json open_one(JsonStream *stream, const char *key, bool is_array) {
  stream_next(stream);
  start_item(stream, key);
  put_char(stream->out, is_array ? '[' : '{');
  stream->is_array[stream->depth++] = is_array;
  stream->is_empty = true;
  return stream->pending;
}

Json stream_object(JsonStream *stream, const char *key) {
  return open_one(stream, key, false);
}

Json stream_array(JsonStream *stream, const char *key) {
  return open_one(stream, key, true);
}

void stream_close(JsonStream *stream) {
  stream_next(stream);
  put_char(stream->out, stream->is_array[--stream->depth] ? ']' : '}');
  stream->is_empty = false;
  if (stream->depth == 0)
    arena_free(stream->pending.arena);
}
