// What `nextuse fix` knows of one kernel: what it may change, and the builds that it has made so far.
#ifndef NEXTUSE_ANALYSIS_FIX_BUILDS_H
#define NEXTUSE_ANALYSIS_FIX_BUILDS_H

#include "support/array.h"
#include "support/text.h"

// How a tunable moves when the verdict gives no value for it.
typedef enum {
  MOVES_AS_TOLD,
  MOVES_AS_WARPS,     // Doubled and halved.
  MOVES_AS_STAGES,    // To 1, and down by one.
  MOVES_AS_SIZE,      // A side of the tile: halved.
  MOVES_AS_WAVES,     // To the occupancy that is wanted.
  MOVES_AS_REGISTERS, // To the register limit that gives that occupancy.
} Movement;

typedef ARRAY(Text) Words;

// An option, a constant or a flag. Its values are words, which only the host need understand.
typedef struct {
  Text name;
  Movement movement;
  Words choices; // Other values that are worth a compile.
} Tunable;

// What a verdict says to try.
typedef struct {
  Words values;      // One for each tunable.
  bool smaller_tile; // With those values, halve a side of the tile.
} Step;

typedef enum { BUILD_FAILED, BUILD_UNKNOWN, BUILD_CANNOT_LAUNCH, BUILD_SPILLS, BUILD_FITS } BuildOutcome;

typedef struct {
  Words values; // One for each tunable.
  BuildOutcome outcome;
  uint32_t loop_spills, spills, sgpr_spills, agpr_spills;
  uint32_t waves, registers, lds;
  uint32_t registers_for_goal; // The most that allow the wanted occupancy, or 0.
  ARRAY(Step) advice;          // The likeliest first.
} Build;

typedef struct {
  uint32_t least_waves;
  ARRAY(Tunable) tunables;
  ARRAY(Build) builds; // The first is the unchanged one.
} Builds;

// The text is statements that end in ";", and their words have blanks between them:
//   goal WAVES
//   tunable NAME MOVEMENT CHOICE...
//   build OUTCOME LOOP-SPILLS SPILLS SGPR-SPILLS AGPR-SPILLS WAVES REGISTERS LDS REGISTERS-FOR-GOAL VALUE...
//   try NAME VALUE...     For the build before it, with any number of pairs. The name "*" is the tile.
// False when it is anything else, or has no build.
bool read_builds(Arena *arena, Text text, Builds *builds);

#endif
