// Which functions of two texts are compared, and which dumps of each. With one text, both logs are that text.
#ifndef NEXTUSE_ANALYSIS_COMPARE_PAIRING_H
#define NEXTUSE_ANALYSIS_COMPARE_PAIRING_H

#include "analysis/compare/log.h"
#include "analysis/compare/matching.h"

typedef struct {
  Text name;
  Ids dumps[SIDE_COUNT]; // None on a side that lacks the function.
} Pairing;

typedef ARRAY(Pairing) Pairings;

// By name, except that two texts with one function each are always compared.
Pairing pair_function(const Log logs[SIDE_COUNT], Text name);
// Those of the first text, and then those that only the second has.
Pairings pair_functions(Arena *arena, const Log logs[SIDE_COUNT]);

// What the user chose. A pass is a name from a banner, or a dump's number from 1.
typedef struct {
  const char *from, *to;  // A pass for each side, or NULL.
  const char *pass;       // One for both: in two texts its same run, and in one log what it did.
  Id indexes[SIDE_COUNT]; // Dumps of the pairing, or NO_ID. One alone gets the dump that goes with it.
} DumpChoice;

static inline bool is_any_dump_chosen(const DumpChoice *choice) {
  return choice->from || choice->to || choice->pass || choice->indexes[BEFORE] != NO_ID ||
         choice->indexes[AFTER] != NO_ID;
}

// The function is on both sides. Gives false after diagnosing a choice that fits no dump.
bool choose_dumps(const Log logs[SIDE_COUNT], const Pairing *pairing, const DumpChoice *choice,
                  Id indexes[SIDE_COUNT], Diagnostics *diagnostics);

#endif
