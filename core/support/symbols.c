#include "support/symbols.h"

#include "support/escape.h"
#include "support/scan.h"

enum { LONGEST_DEMANGLED = 16384 };

Text demangled_name(Arena *arena, Text name) {
  const NuHost *host = arena_host(arena);
  if (!host->demangle || !text_starts_with(name, "_Z"))
    return (Text){0};
  char spelled[LONGEST_DEMANGLED];
  uint32_t length =
      (uint32_t)host->demangle(host->context, text_to_string(arena, name), spelled, sizeof spelled);
  return (Text){text_to_string(arena, (Text){spelled, length}), length};
}

bool is_function_given(Arena *arena, Text name, const char *given) {
  if (is_name_given(arena, name, given))
    return true;
  Text demangled = demangled_name(arena, name);
  // The name of a template starts with its result's type, which for a kernel is this.
  Text bare = demangled;
  eat(&bare, "void ");
  return demangled.length && (text_is(demangled, given) || text_is(bare, given) ||
                              text_starts_with(bare, format_string(arena, "%s(", given)));
}
