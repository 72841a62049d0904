// The functions of the same text that a function calls. A kernel is given registers for all of them.
#ifndef NEXTUSE_ANALYSIS_VERDICT_CALLEES_H
#define NEXTUSE_ANALYSIS_VERDICT_CALLEES_H

#include "analysis/verdict/footprint.h"
#include "support/map.h"

typedef struct {
  Text name; // Demangled.
  Footprint footprint;
} Callee;

// One for a whole text, so that a function is read once however many call it.
typedef struct CallGraph CallGraph;
CallGraph *call_graph_new(Arena *arena, const Input *input);

typedef struct {
  ARRAY(const Callee *) list; // With those that they call in turn.
  bool incomplete;            // Some call is indirect, or to a function that the text lacks.
} Callees;

Callees find_callees(Arena *arena, CallGraph *graph, const Function *caller);

#endif
