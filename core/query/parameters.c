#include "query/parameters.h"

#include <string.h>

const Parameter *parameter_at(const Query *query, size_t index) {
  for (size_t i = 0; i < MOST_PARAMETER_LISTS && query->parameters[i]; i++)
    for (const Parameter *parameter = query->parameters[i]; parameter->name; parameter++)
      if (index-- == 0)
        return parameter;
  return NULL;
}

const Parameter *find_parameter(const Query *query, const char *name) {
  const Parameter *parameter;
  for (size_t index = 0; (parameter = parameter_at(query, index)); index++)
    if (strcmp(parameter->name, name) == 0)
      break;
  return parameter;
}
