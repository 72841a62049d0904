// Which line of a source file in one build is which in another, though the file was edited in between.
#ifndef NEXTUSE_ANALYSIS_COMPARE_LINE_MATCHING_H
#define NEXTUSE_ANALYSIS_COMPARE_LINE_MATCHING_H

#include "analysis/compare/line_profile.h"
#include "analysis/compare/matching.h"

typedef struct {
  const ProfiledFile *files[SIDE_COUNT]; // NULL on a side that lacks the file.
  Id *counterparts[SIDE_COUNT];          // For each line, its index on the other side, or NO_ID.
  bool quotable[SIDE_COUNT]; // The source is at hand, and nothing shows that it is another build's.
  bool moved;                // Some line has another number after.
} MatchedFile;

typedef ARRAY(MatchedFile) MatchedFiles;

// Every file of either side. Within one run of the compiler, no line can have moved.
MatchedFiles match_lines(Arena *arena, const LineProfile profiles[SIDE_COUNT], bool one_run);

#endif
