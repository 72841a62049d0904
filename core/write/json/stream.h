// JSON that is too long to hold as one tree. Objects and arrays are opened and closed in turn, and what is
// added in between is printed and freed at the next call:
//   JsonStream stream = json_stream(out);
//   json_integer(stream_object(&stream, NULL), "version", 1);
//   stream_array(&stream, "rows");
//   for (...)
//     json_row(json_object(stream_next(&stream), NULL), row);
//   stream_close(&stream);
//   stream_close(&stream);
// So a Json that one of these gave, and all that is in its arena, lasts only until the next call.
#ifndef NEXTUSE_WRITE_JSON_STREAM_H
#define NEXTUSE_WRITE_JSON_STREAM_H

#include "write/json/json.h"

enum { DEEPEST_STREAM = 8 };

typedef struct {
  Buffer *out;
  Json pending; // Holds what was added and is not yet printed.
  bool is_array[DEEPEST_STREAM];
  uint32_t depth;
  bool is_empty; // Nothing has been printed in the innermost.
} JsonStream;

JsonStream json_stream(Buffer *out);
// Each opens one and gives it. The key is NULL in an array, and for the outermost.
Json stream_object(JsonStream *stream, const char *key);
Json stream_array(JsonStream *stream, const char *key);
// Gives the innermost one that is open, to add more to.
Json stream_next(JsonStream *stream);
// Closing the outermost ends the stream.
void stream_close(JsonStream *stream);

#endif
