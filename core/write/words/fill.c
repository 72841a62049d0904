#include "write/words/fill.h"

#include "analysis/peaks.h"
#include "support/buffer.h"

const char *fill_kind_label(FillKind kind) {
  static const char *const labels[] = {
      [FILL_CARRIED] = "loop-carried", [FILL_INVARIANT] = "loop-invariant",
      [FILL_PASSING] = "live-through", [FILL_LOADED] = "loaded, not yet used",
      [FILL_SHORT] = "short-lived",    [FILL_STRAIGHT] = "in use outside loops",
  };
  return labels[kind];
}

const char *source_line_label(Arena *arena, SourceLocation source) {
  return source.line ? format_string(arena, "%.*s:%u", TEXT_ARGS(source.file), source.line)
                     : "no source line";
}

const char *variable_label(Arena *arena, Variable variable) {
  return format_string(arena, "%.*s%s%.*s", TEXT_ARGS(variable.name), variable.type.length ? ", " : "",
                       TEXT_ARGS(variable.type));
}

const char *banks_title(Arena *arena, const Machine *machine, unsigned banks) {
  Buffer title = {.arena = arena};
  BankList list = order_banks(machine, banks);
  for (uint32_t i = 0; i < list.count; i++)
    put_format(&title, "%s%s", i ? " and " : "", bank_title(machine, list.items[i]));
  return buffer_string(&title);
}
