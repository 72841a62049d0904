#include "analysis/user_source.h"

SourceLocation user_location(SourceLocation location) {
  const SourceLocation *outermost = &location;
  while (outermost->inlined_at)
    outermost = outermost->inlined_at;
  for (const SourceLocation *link = &location; link; link = link->inlined_at)
    if (link->line && text_equal(link->file, outermost->file))
      return (SourceLocation){.file = link->file, .line = link->line};
  return (SourceLocation){0};
}
