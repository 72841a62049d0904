// A session: a text, its functions, and the one that was asked about last.
#include "query/request.h"
#include "read/sources/sources.h"

#include <stdlib.h>

struct NuSession {
  Arena *arena;
  Text text;
  Input *input; // Read at the first request.
  Diagnostics diagnostics;
  CallGraph *call_graph;
  // A page asks about one function many times in a row.
  LoadedFunction *kept;
  Id kept_index;
};

NuSession *nu_open(const NuHost *host, const char *text, size_t length) {
  // Not in the arena, whose allocations cannot report failure to a caller.
  NuSession *session = malloc(sizeof(NuSession));
  Arena *arena = session ? arena_new_root(host) : NULL;
  if (!arena) {
    free(session);
    return NULL;
  }
  *session = (NuSession){
      .arena = arena, .text = {text, (uint32_t)MIN(length, UINT32_MAX)}, .diagnostics = {.arena = arena}};
  return session;
}

void nu_close(NuSession *session) {
  arena_free(session->arena);
  free(session);
}

Arena *session_arena(NuSession *session) {
  return session->arena;
}

Text session_text(const NuSession *session) {
  return session->text;
}

const Input *session_input(NuSession *session) {
  if (session->input)
    return session->input;
  session->input = read_input(session->arena, session->text, &session->diagnostics);
  Sources *sources = sources_new(session->arena, session, session->text);
  for (uint32_t i = 0; i < session->input->functions.count; i++)
    session->input->functions.items[i].sources = sources;
  return session->input;
}

const Diagnostics *session_diagnostics(NuSession *session) {
  session_input(session);
  return &session->diagnostics;
}

CallGraph *session_call_graph(NuSession *session) {
  if (!session->call_graph)
    session->call_graph = call_graph_new(session->arena, session_input(session));
  return session->call_graph;
}

LoadedFunction *session_function(NuSession *session, Id index) {
  if (session->kept && session->kept_index != index) {
    arena_free(session->kept->arena);
    session->kept = NULL;
  }
  if (!session->kept) {
    session->kept =
        load_function(session->arena, &session_input(session)->functions.items[index], (ReadOptions){0});
    session->kept_index = index;
  }
  return session->kept;
}

LoadedFunction *request_function(Request *request) {
  NuSession *session = request->session;
  const Input *input = session_input(session);
  if (input->functions.count == 0) {
    diagnostics_append(request->diagnostics, &session->diagnostics);
    return NULL;
  }
  Id index = argument_index(request, "index", input->functions.count);
  if (request_failed(request))
    return NULL;
  if (session_function(session, index)->function)
    return session->kept;
  diagnostics_append(request->diagnostics, &session->kept->diagnostics);
  return NULL;
}
