// How the peak changed by source line. That holds across tile sizes and compilers, and across allocation,
// where values cannot be matched.
#ifndef NEXTUSE_ANALYSIS_COMPARE_LINE_CHANGES_H
#define NEXTUSE_ANALYSIS_COMPARE_LINE_CHANGES_H

#include "analysis/compare/matching.h"
#include "analysis/fill/fill.h"

// A source line, or a kind of value, at the two peaks.
typedef struct {
  SourceLocation source; // Line 0 for what has no line.
  FillKind kind;         // Of a line, that of most of it on its larger side.
  uint32_t sizes[SIDE_COUNT];
} PartChange;

typedef ARRAY(PartChange) PartChanges;

typedef struct {
  unsigned banks;
  uint32_t totals[SIDE_COUNT];
  bool has_slots; // Some of either waits in spill slots.
  // Each adds up to the totals, and has the greatest change first. There are no lines unless both sides have
  // some.
  PartChanges kinds, lines;
  bool shares_lines; // Some line is on both sides. If none is, the file was renamed or its lines have moved.
} FillChange;

static inline int64_t part_change(const PartChange *part) {
  return (int64_t)part->sizes[AFTER] - part->sizes[BEFORE];
}

// Lines match by their number and the last part of their file's name, since two builds may be in two folders.
FillChange compare_fills(Arena *arena, const Fill fills[SIDE_COUNT]);

#endif
