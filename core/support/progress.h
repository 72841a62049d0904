// Telling the host how far a request is. That is also the host's only chance to stop it, so every loop that
// can run long counts its work here.
#ifndef NEXTUSE_SUPPORT_PROGRESS_H
#define NEXTUSE_SUPPORT_PROGRESS_H

#include "support/arena.h"

// What is done with a function, in order. Each has a fixed share of the function's part of the request.
typedef enum { PHASE_READING, PHASE_FLOW, PHASE_ANALYSIS, PHASE_WRITING, PHASE_COUNT } Phase;

// At the start of a request.
void reset_progress(const Arena *arena);
// For a request that goes through several functions, as it starts on each. The host is told at once.
void progress_to_function(const Arena *arena, uint32_t index, uint32_t count);
// For a loop that knows how much of its phase is done. The host hears of it when there has been enough work.
void progress_to(const Arena *arena, Phase phase, uint32_t done, uint32_t total);
// A step is a byte of text, or a look at one register. Every so many, the host is told.
void count_steps(const Arena *arena, uint32_t steps);

// What it takes to handle one instruction or one block, roughly.
enum { STEPS_PER_ITEM = 16 };

#endif
