#include "write/json/variable.h"

#include "write/words/fill.h"

void json_variable(Json parent, Variable variable) {
  static const char *const NAMED_BY[] = {
      [NAMED_BY_DEBUG_INFO] = "debug-info", [NAMED_BY_TRITON_IR] = "triton-ir", [NAMED_BY_SOURCE] = "source"};
  if (!variable.name.length) {
    json_null(parent, "variable");
    return;
  }
  Json object = json_object(parent, "variable");
  json_text(object, "name", variable.name);
  json_text_or_null(object, "type", variable.type);
  json_string(object, "label", variable_label(parent.arena, variable));
  json_string(object, "namedBy", NAMED_BY[variable.named_by]);
}
