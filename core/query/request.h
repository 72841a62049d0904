// What the code of a query works with: its arguments, the session's functions, and the output.
#ifndef NEXTUSE_QUERY_REQUEST_H
#define NEXTUSE_QUERY_REQUEST_H

#include "analysis/verdict/callees.h"
#include "query/parameters.h"
#include "target/machines.h"

struct Request {
  NuSession *session;
  const Query *query;
  const NuRequest *asked;
  Arena *arena;             // Freed after the request.
  Buffer *out;              // Streams to the host.
  Diagnostics *diagnostics; // Given to the host after the request; an error makes it fail.
  bool refused;
};

// Diagnoses a wrong request, as opposed to bad input.
void refuse(Request *request, const char *format, ...) PRINTF_LIKE(2);
// Check this after taking the arguments, before using them.
static inline bool request_failed(const Request *request) {
  return request->diagnostics->error_count > 0;
}

// Holds the arguments against the parameters of the query, and gives whether it may run.
bool check_arguments(Request *request);
// NULL when it is absent, or not among the parameters of the query.
const char *argument_string(const Request *request, const char *name);
bool argument_flag(const Request *request, const char *name);
uint32_t argument_number(const Request *request, const char *name, uint32_t otherwise);
// Refuses one that is not below `count`.
Id argument_index(Request *request, const char *name, uint32_t count);
// "3,1,4"; refuses an item that is not below `count`.
Ids argument_indexes(Request *request, const char *name, uint32_t count);
// The argument `bank`; NO_ID when it is absent, or another machine's. Refuses one that no machine has.
Bank argument_bank(Request *request, const Machine *machine);
// "vgpr=96,sgpr=80". A bank that is not named gets NO_ID. False when absent or refused.
bool argument_bank_limits(Request *request, const char *name, BankLimits *limits);

// For tests to ask with.
#define EXAMPLE_BUDGET "vgpr=4,sgpr=16,reg=4"

Arena *session_arena(NuSession *session);
// The functions of a session, which is `request->session` or `request->asked->other`.
Text session_text(const NuSession *session);
const Input *session_input(NuSession *session);
const Diagnostics *session_diagnostics(NuSession *session);
CallGraph *session_call_graph(NuSession *session);

// For queries about one function, which declare these: `index` and `model`.
extern const Parameter FUNCTION_PARAMETERS[];
// The session keeps it for the next request. Gives NULL when that fails; only then are its diagnostics passed
// on.
LoadedFunction *request_function(Request *request);
// The same for a known index, with no diagnostics. It may be one that could not be read.
LoadedFunction *session_function(NuSession *session, Id index);
// The model named by the argument `model`, `auto` by default. Gives NULL when that fails.
Model *request_model(Request *request, LoadedFunction *loaded);
// Both of the above.
Model *request_function_model(Request *request);

// For queries about the whole text: visits each function that the arguments `function`, `pass`
// (both by name) and `index` select, holding one in memory at a time. Those that cannot be read
// are skipped. All diagnostics are passed on, progress is told, and a peak above the argument
// `max` is an error.
//   for (Walk walk = walk_functions(request); walk_next(&walk);)
typedef struct {
  LoadedFunction *loaded;
  Arena *arena; // Lasts at least until the walk goes on.
  Model *model;
  Id index;         // Among the input's functions.
  uint32_t visited; // How many came before this one.

  // A query may set this before it starts. A lone function is then left with the session for the next
  // request, so whatever is made of it must go into `arena`.
  bool keeps_lone;

  Request *request;
  BankLimits most;
  IdArray selected;
  uint32_t next;
  uint32_t first_diagnostic; // Of the function at hand.
  uint32_t without_code;     // How many were passed over for that, and the first.
  Position first_without_code;
} Walk;

// A query that walks declares the first, and the second if it visits them.
extern const Parameter SELECTION_PARAMETERS[], MAX_PARAMETERS[];
// What each of the formats takes beside those, whether it has a use for it or not: `cpu`, `wave` and `color`.
extern const Parameter FORMAT_PARAMETERS[];

Walk walk_functions(Request *request);
bool walk_next(Walk *walk);
// For a format that shows instructions. It passes over kernels that have only figures, and says so.
bool walk_next_with_code(Walk *walk);

#endif
