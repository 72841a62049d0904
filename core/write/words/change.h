// How a function changed, in sentences that `nextuse diff` and the page both show.
#ifndef NEXTUSE_WRITE_WORDS_CHANGE_H
#define NEXTUSE_WRITE_WORDS_CHANGE_H

#include "analysis/compare/difference.h"

// "Spills; needs 388 registers with room for 256; 164 stored and 166 reloaded; 2 waves."
const char *describe_outcome(Arena *arena, const Verdict *verdict);
// "The spills are made by greedy: 164 stored and 166 reloaded."
const char *describe_spilling(Arena *arena, const Stages *history, Id step);
// "machine-scheduler raises the VGPR peak from 22 to 41."
const char *describe_jump(Arena *arena, const Stages *stages, Jump jump);
// The pass, or for a dump that names none, "the function at line 7".
const char *describe_pass(Arena *arena, Text pass, const Stage *stage);
// Why the change may be false, or NULL.
const char *comparison_caveat(Arena *arena, const Comparison *comparison);
// "k.py:27"; once the source was edited, "k.py:27 (was 26)" or "k.py:26 (before)".
const char *changed_line_label(Arena *arena, const LineChanges *changes, const PartChange *part);

#endif
