// The way from a request to its query, and back to the host.
#include "query/request.h"
#include "support/escape.h"
#include "support/progress.h"

NuStatus nu_ask(NuSession *session, const NuRequest *asked) {
  Arena *arena = arena_new(session_arena(session));
  Buffer out = {.arena = arena, .streams = true};
  Diagnostics diagnostics = {.arena = arena};
  const Query *query = find_query(asked->query);
  Request request = {session, query, asked, arena, &out, &diagnostics, false};

  reset_progress(arena);
  if (asked->other)
    reset_progress(session_arena(asked->other));
  if (!query)
    refuse(&request, "there is no query '%s'", asked->query);
  else if (check_arguments(&request))
    query->answer(&request);

  buffer_flush(&out);
  const NuHost *host = arena_host(arena);
  for (uint32_t i = 0; i < diagnostics.list.count; i++) {
    NuDiagnostic *diagnostic = &diagnostics.list.items[i];
    diagnostic->message = escaped_string(arena, text_of(diagnostic->message));
    host->diagnose(host->context, diagnostic);
  }
  arena_free(arena);
  if (request.refused)
    return NU_BAD_REQUEST;
  return diagnostics.error_count ? NU_BAD_INPUT : NU_ANSWERED;
}
