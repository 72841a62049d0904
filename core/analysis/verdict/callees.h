// The functions of the same input that a GPU function calls. A kernel answers for all of them.
#ifndef NEXTUSE_ANALYSIS_VERDICT_CALLEES_H
#define NEXTUSE_ANALYSIS_VERDICT_CALLEES_H

#include "analysis/verdict/footprint.h"
#include "support/map.h"

typedef struct {
  Text name; // Demangled.
  Id index;  // Among the input's functions.
  const Footprint *footprint;
  bool in_loop; // Some call on the way to it is in a loop.
} Callee;

// One for a whole input, so that a function is read once however many call it.
typedef struct CallGraph CallGraph;
CallGraph *call_graph_new(Arena *arena, const Input *input);

typedef struct {
  ARRAY(Callee) list; // With those that they call in turn.
  bool incomplete;    // Some call is indirect, or to a function that the input lacks.
  bool recursive;
} Callees;

Callees find_callees(Arena *arena, CallGraph *graph, const Flow *caller);
// The same as a target takes it.
CallTree call_tree(Arena *arena, const Footprint *own, const Callees *callees);

#endif
