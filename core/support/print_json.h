// cJSON's printing, straight into a buffer.
#ifndef NEXTUSE_SUPPORT_PRINT_JSON_H
#define NEXTUSE_SUPPORT_PRINT_JSON_H

#include "support/buffer.h"

#include <cJSON.h>

void put_json_node(Buffer *out, cJSON *node);
// Quoted and escaped.
void put_json_string(Buffer *out, const char *string);

#endif
