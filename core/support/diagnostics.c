#include "support/diagnostics.h"

NuDiagnostic *diagnose(Diagnostics *diagnostics, NuSeverity severity, Position position, const char *format,
                       ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = format_string_from(diagnostics->arena, format, arguments);
  va_end(arguments);
  PUSH(diagnostics->arena, diagnostics->list,
       (NuDiagnostic){severity, position.line, position.column, message, NULL});
  diagnostics->error_count += severity == NU_ERROR;
  return &LAST(diagnostics->list);
}

void diagnostics_append(Diagnostics *to, const Diagnostics *from) {
  for (uint32_t i = 0; i < from->list.count; i++) {
    const NuDiagnostic *item = &from->list.items[i];
    NuDiagnostic *copy =
        diagnose(to, item->severity, (Position){item->line, item->column}, "%s", item->message);
    if (item->command)
      copy->command = text_to_string(to->arena, text_of(item->command));
    if (item->function)
      copy->function = text_to_string(to->arena, text_of(item->function));
  }
}

void attribute_diagnostics(Diagnostics *diagnostics, uint32_t first, Text function) {
  for (uint32_t i = first; i < diagnostics->list.count && function.length; i++)
    diagnostics->list.items[i].function = text_to_string(diagnostics->arena, function);
}

const char *severity_name(NuSeverity severity) {
  static const char *const names[] = {[NU_NOTE] = "note", [NU_WARNING] = "warning", [NU_ERROR] = "error"};
  return names[severity];
}
