// cJSON trees that live in an arena, so that building one cannot fail or leak. stream.h is for long
// answers. Strings are made valid UTF-8, as support/escape.h says.
#ifndef NEXTUSE_WRITE_JSON_JSON_H
#define NEXTUSE_WRITE_JSON_JSON_H

#include "support/array.h"
#include "support/buffer.h"

#include <cJSON.h>

// A node, with the arena that its children go into.
typedef struct {
  Arena *arena;
  cJSON *node;
} Json;

Json json_new_object(Arena *arena);

// Each adds a child. In an array the key is NULL. Keys and C strings are not copied.
Json json_object(Json parent, const char *key);
Json json_array(Json parent, const char *key);
void json_null(Json parent, const char *key);
void json_bool(Json parent, const char *key, bool value);
// Beyond 2^53, where JavaScript would round it, an integer becomes a string.
void json_integer(Json parent, const char *key, int64_t value);
void json_text(Json parent, const char *key, Text value);
// These three give null for NULL, for an empty text and for NO_ID.
void json_string(Json parent, const char *key, const char *value);
void json_text_or_null(Json parent, const char *key, Text value);
void json_id(Json parent, const char *key, Id value);
void json_ids(Json parent, const char *key, Ids values);

// Adds `name`, and beside it `demangled` if it is a C++ symbol.
void json_function_name(Json parent, Text name);

void put_json(Buffer *out, Json json);

#endif
