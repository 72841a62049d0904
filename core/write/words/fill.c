#include "write/words/fill.h"

#include "analysis/peaks.h"
#include "support/buffer.h"

const char *fill_kind_label(FillKind kind) {
  static const char *const labels[] = {
      [FILL_CARRIED] = "carried round the loop",
      [FILL_INVARIANT] = "made before the loop and used in it",
      [FILL_PASSING] = "only passing through the loop",
      [FILL_LOADED] = "loaded, and waiting for a first use",
      [FILL_SHORT] = "short-lived",
      [FILL_STRAIGHT] = "in use outside loops",
  };
  return labels[kind];
}

const char *source_line_label(Arena *arena, SourceLocation source) {
  return source.line ? format_string(arena, "%.*s:%u", TEXT_ARGS(source.file), source.line)
                     : "no source line";
}

const char *banks_title(Arena *arena, const Machine *machine, unsigned banks) {
  Buffer title = {.arena = arena};
  BankList list = order_banks(machine, banks);
  for (uint32_t i = 0; i < list.count; i++)
    put_format(&title, "%s%s", i ? " and " : "", bank_title(machine, list.items[i]));
  return buffer_string(&title);
}
