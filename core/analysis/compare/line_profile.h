// What a build shows of each source line: what the line costs, and enough of its code to know it again after
// an edit has moved it. The source itself is seldom at hand for the earlier build.
#ifndef NEXTUSE_ANALYSIS_COMPARE_LINE_PROFILE_H
#define NEXTUSE_ANALYSIS_COMPARE_LINE_PROFILE_H

#include "analysis/fill/fill.h"

typedef struct {
  uint32_t line;
  uint32_t size;             // Its registers at the peak.
  uint32_t spills;           // Stores and reloads of its values.
  uint32_t columns, opcodes; // Those of its instructions, as sets of hashes with a bit for each.
  FillKind kind;             // Of most of `size`; FILL_KIND_COUNT when that is 0, or was not stored.
} ProfiledLine;

typedef struct {
  Text name;
  ARRAY(ProfiledLine) lines; // Rising.
} ProfiledFile;

typedef struct {
  ARRAY(ProfiledFile) files;
  ProfiledLine unlocated; // What has no line.
  Sources *sources;       // NULL for one that was stored.
} LineProfile;

LineProfile profile_lines(Arena *arena, Charges *charges, Bank bank);

// Baselines store this text, so neither its form nor the hashes may change. A line of it is "@FILE", or the
// five numbers of a line of that file. Those of `unlocated` come first.
const char *pack_profile(Arena *arena, const LineProfile *profile);
// False when the text is damaged.
bool unpack_profile(Arena *arena, Text packed, LineProfile *profile);

#endif
