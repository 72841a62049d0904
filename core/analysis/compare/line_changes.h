// How the peak changed by source line. That holds across tile sizes and compilers, and across allocation,
// where values cannot be matched.
#ifndef NEXTUSE_ANALYSIS_COMPARE_LINE_CHANGES_H
#define NEXTUSE_ANALYSIS_COMPARE_LINE_CHANGES_H

#include "analysis/compare/line_matching.h"

// A source line, or a kind of value, at the two peaks.
typedef struct {
  SourceLocation places[SIDE_COUNT]; // Line 0 on a side that has no code for it.
  FillKind kind;                     // Of a line, that of most of it; FILL_KIND_COUNT when it only spills.
  uint32_t sizes[SIDE_COUNT], spills[SIDE_COUNT];
  bool quotable; // The source at hand is the one that shown_side was compiled from.
} PartChange;

typedef ARRAY(PartChange) PartChanges;

static inline int64_t part_change(const PartChange *part) {
  return (int64_t)part->sizes[AFTER] - part->sizes[BEFORE];
}

// A line goes by its place after, unless it is gone.
static inline Side shown_side(const PartChange *part) {
  return part->places[AFTER].line || !part->places[BEFORE].line ? AFTER : BEFORE;
}

typedef struct {
  PartChanges parts; // They add up to the peaks, and have the greatest change first.
  bool are_shared;   // Some line is on both sides.
  bool have_moved;   // The source was edited.
} LineChanges;

LineChanges compare_lines(Arena *arena, const LineProfile profiles[SIDE_COUNT], bool one_run);

typedef struct {
  unsigned banks;
  uint32_t totals[SIDE_COUNT];
  bool has_slots;    // Some of either waits in spill slots.
  PartChanges kinds; // They add up to the totals, and have the greatest change first.
  LineChanges lines; // None unless both sides have some.
} FillChange;

FillChange compare_fills(Arena *arena, Charges *charges[SIDE_COUNT], Bank bank, bool one_run);

#endif
