#include "support/print_json.h"

#include "support/array.h"

#include <limits.h>

// cJSON says only that the room was too small, so it is tried again with twice as much.
void put_json_node(Buffer *out, cJSON *node) {
  for (size_t wanted = 256;;) {
    char *position = buffer_reserve(out, wanted);
    size_t room = MIN(out->capacity - out->length, (size_t)INT_MAX);
    if (cJSON_PrintPreallocated(node, position, (int)room, false)) {
      out->length += strlen(position);
      return;
    }
    if (room == INT_MAX)
      arena_out_of_memory(out->arena);
    wanted = room * 2;
  }
}

void put_json_string(Buffer *out, const char *string) {
  put_json_node(out, &(cJSON){.type = cJSON_String, .valuestring = (char *)string});
}
