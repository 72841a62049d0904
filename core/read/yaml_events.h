// libyaml's events, with its memory tied to an arena.
#ifndef NEXTUSE_READ_YAML_EVENTS_H
#define NEXTUSE_READ_YAML_EVENTS_H

#include "support/text.h"

#include <yaml.h>

typedef struct {
  Arena *arena;
  yaml_parser_t parser;
  yaml_event_t event;
} Yaml;

Yaml *yaml_new(Arena *arena, Text text);
// False at the end, or at an error, which `parser` then describes.
bool yaml_next(Yaml *yaml);
// The value of a scalar event, until the next event.
Text yaml_text(const Yaml *yaml);

#endif
