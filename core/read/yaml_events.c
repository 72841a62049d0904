#include "read/yaml_events.h"

static void release_yaml(void *subject) {
  Yaml *yaml = subject;
  yaml_event_delete(&yaml->event);
  yaml_parser_delete(&yaml->parser);
}

Yaml *yaml_new(Arena *arena, Text text) {
  Yaml *yaml = NEW(arena, Yaml);
  yaml->arena = arena;
  arena_defer(arena, release_yaml, yaml);
  if (!yaml_parser_initialize(&yaml->parser))
    arena_out_of_memory(arena);
  yaml_parser_set_input_string(&yaml->parser, (const unsigned char *)text.start, text.length);
  return yaml;
}

bool yaml_next(Yaml *yaml) {
  yaml_event_delete(&yaml->event);
  if (yaml_parser_parse(&yaml->parser, &yaml->event))
    return yaml->event.type != YAML_STREAM_END_EVENT;
  // Where its own copy of a string fails, libyaml names no error.
  if (yaml->parser.error == YAML_MEMORY_ERROR || !yaml->parser.problem)
    arena_out_of_memory(yaml->arena);
  return false;
}

Text yaml_text(const Yaml *yaml) {
  return (Text){(const char *)yaml->event.data.scalar.value, (uint32_t)yaml->event.data.scalar.length};
}
