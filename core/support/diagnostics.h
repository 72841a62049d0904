// Errors, warnings and notes about the user's text.
#ifndef NEXTUSE_SUPPORT_DIAGNOSTICS_H
#define NEXTUSE_SUPPORT_DIAGNOSTICS_H

#include "support/array.h"
#include "support/text.h"

// A place in the text as it was pasted, counted from 1. All zeros is no place.
typedef struct {
  uint32_t line, column;
} Position;

// `(Diagnostics){.arena = arena}` is an empty list.
typedef struct {
  Arena *arena;
  ARRAY(NuDiagnostic) list;
  uint32_t error_count;
} Diagnostics;

// The result is there to set `command` on, and is valid until the next diagnostic.
NuDiagnostic *diagnose(Diagnostics *diagnostics, NuSeverity severity, Position position, const char *format,
                       ...) PRINTF_LIKE(4);
// Copies, so that `from` may be freed.
void diagnostics_append(Diagnostics *to, const Diagnostics *from);
// Says that all from `first` on are about that function.
void attribute_diagnostics(Diagnostics *diagnostics, uint32_t first, Text function);
const char *severity_name(NuSeverity severity);

#endif
