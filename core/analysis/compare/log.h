// The functions of one text, grouped by name: a log has a dump of each after every pass.
#ifndef NEXTUSE_ANALYSIS_COMPARE_LOG_H
#define NEXTUSE_ANALYSIS_COMPARE_LOG_H

#include "analysis/compare/stage.h"
#include "analysis/verdict/verdict.h"
#include "support/map.h"

typedef struct {
  const Input *input;
  bool second; // It is the second of two texts.
  NameMap names;
  Groups dumps;
  // For its verdicts. The caller sets these two.
  CallGraph *graph;
  WhatIf what_if;
} Log;

Log open_log(Arena *arena, const Input *input, bool second);
// Indexes into the input's functions.
Ids dumps_of(const Log *log, Text name);

static inline const FunctionSource *log_source(const Log *log, Id index) {
  return &log->input->functions.items[index];
}

// A diagnostic's place is in the first text, so one about the second says in words where it is.
// None comes out worse than `worst`.
void pass_on_diagnostics(Diagnostics *to, const Log *log, const Diagnostics *from, NuSeverity worst);

// Reads a dump into the arena. Gives NULL when that fails.
LoadedFunction *read_dump(Arena *arena, const Log *log, Id index, Stage *stage, Diagnostics *diagnostics);

// The peaks of each of the dumps, holding one in memory at a time. The log of a compiler that crashed ends in
// a dump that is cut off, so one that cannot be read whole is left out, with a warning.
Stages read_history(Arena *arena, const Log *log, Ids dumps, Diagnostics *diagnostics);

#endif
