#include "write/json/json.h"

#include "support/escape.h"
#include "support/print_json.h"
#include "support/symbols.h"

static const int64_t LARGEST_SAFE_INTEGER = (int64_t)1 << 53;

static Json new_node(Arena *arena, int type) {
  cJSON *node = NEW(arena, cJSON);
  node->type = type;
  return (Json){arena, node};
}

static Json add(Json parent, const char *key, int type, const char *value) {
  Json child = new_node(parent.arena, type);
  child.node->string = (char *)key;
  child.node->valuestring = (char *)value;
  // This only links the child, so it serves objects too, and keeps cJSON from copying the key.
  cJSON_AddItemToArray(parent.node, child.node);
  return child;
}

Json json_new_object(Arena *arena) {
  return new_node(arena, cJSON_Object);
}

Json json_object(Json parent, const char *key) {
  return add(parent, key, cJSON_Object, NULL);
}

Json json_array(Json parent, const char *key) {
  return add(parent, key, cJSON_Array, NULL);
}

void json_null(Json parent, const char *key) {
  add(parent, key, cJSON_NULL, NULL);
}

void json_bool(Json parent, const char *key, bool value) {
  add(parent, key, value ? cJSON_True : cJSON_False, NULL);
}

// Integers go in as raw text: cJSON holds numbers as doubles, and misprints them from 10^15 on.
void json_integer(Json parent, const char *key, int64_t value) {
  Buffer digits = {.arena = parent.arena};
  put_integer(&digits, value);
  bool safe = value >= -LARGEST_SAFE_INTEGER && value <= LARGEST_SAFE_INTEGER;
  add(parent, key, safe ? cJSON_Raw : cJSON_String, buffer_string(&digits));
}

void json_string(Json parent, const char *key, const char *value) {
  if (value && !is_ascii(text_of(value)))
    value = escaped_string(parent.arena, text_of(value));
  add(parent, key, value ? cJSON_String : cJSON_NULL, value);
}

void json_text(Json parent, const char *key, Text value) {
  add(parent, key, cJSON_String, escaped_string(parent.arena, value));
}

void json_text_or_null(Json parent, const char *key, Text value) {
  if (value.length)
    json_text(parent, key, value);
  else
    json_null(parent, key);
}

void json_id(Json parent, const char *key, Id value) {
  if (value == NO_ID)
    json_null(parent, key);
  else
    json_integer(parent, key, value);
}

void json_ids(Json parent, const char *key, Ids values) {
  Json array = json_array(parent, key);
  for (uint32_t i = 0; i < values.count; i++)
    json_id(array, NULL, values.items[i]);
}

void json_function_name(Json parent, Text name) {
  json_text(parent, "name", name);
  Text demangled = demangled_name(parent.arena, name);
  if (demangled.length)
    json_text(parent, "demangled", demangled);
}

void put_json(Buffer *out, Json json) {
  put_json_node(out, json.node);
}
