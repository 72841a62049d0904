#include "analysis/compare/pairing.h"

#include "support/scan.h"

static bool has_one_function_each(const Log logs[SIDE_COUNT]) {
  return logs[BEFORE].names.entries.count == 1 && logs[AFTER].names.entries.count == 1;
}

Pairing pair_function(const Log logs[SIDE_COUNT], Text name) {
  return (Pairing){name,
                   {dumps_of(&logs[BEFORE], name), has_one_function_each(logs)
                                                       ? group_members(logs[AFTER].dumps, 0)
                                                       : dumps_of(&logs[AFTER], name)}};
}

Pairings pair_functions(Arena *arena, const Log logs[SIDE_COUNT]) {
  Pairings pairings = {0};
  for (Side side = 0; side < (has_one_function_each(logs) ? 1 : SIDE_COUNT); side++)
    for (Id i = 0; i < logs[side].names.entries.count; i++) {
      Pairing pairing = pair_function(logs, logs[side].names.entries.items[i].name);
      if (side == BEFORE || !pairing.dumps[BEFORE].count)
        PUSH(arena, pairings, pairing);
    }
  return pairings;
}

// Below, a dump goes by its position among those of its side.
typedef struct {
  const Log *logs;
  const Ids *dumps;
  Diagnostics *diagnostics;
} Chooser;

static Text pass_at(const Chooser *chooser, Side side, Id position) {
  return log_source(&chooser->logs[side], chooser->dumps[side].items[position])->pass;
}

static Id last_dump(const Chooser *chooser, Side side) {
  return chooser->dumps[side].count - 1;
}

// The first dump from `start` on that has the name, or else the last that has it; or NO_ID.
static Id find_named(const Chooser *chooser, Side side, Text name, Id start) {
  Id found = NO_ID;
  for (Id i = 0; i < chooser->dumps[side].count && (found == NO_ID || found < start); i++)
    if (text_equal(pass_at(chooser, side, i), name))
      found = i;
  return found;
}

// Gives NO_ID after diagnosing that there is none.
static Id find_pass(const Chooser *chooser, Side side, const char *pass, Id start) {
  Text rest = text_of(pass);
  uint32_t number;
  Id found = take_number(&rest, &number) && !rest.length ? number - 1
                                                         : find_named(chooser, side, text_of(pass), start);
  if (found < chooser->dumps[side].count)
    return found;
  diagnose(chooser->diagnostics, NU_ERROR, (Position){0},
           "'%.*s' has no pass '%s'%s; give a name from a banner, or a number from 1 to %u",
           TEXT_ARGS(log_source(&chooser->logs[side], chooser->dumps[side].items[0])->name), pass,
           chooser->logs[side].second ? " in the second text" : "", chooser->dumps[side].count);
  return NO_ID;
}

// For the third run of a pass in one text, its third run in the other. Failing that it is the last run
// there, or the last dump, and a warning says so.
static Id same_run(const Chooser *chooser, Side side, Id position) {
  Text pass = pass_at(chooser, side, position);
  uint32_t runs_left = 0;
  for (Id i = 0; i <= position; i++)
    runs_left += text_equal(pass_at(chooser, side, i), pass);
  Id found = last_dump(chooser, !side);
  for (Id i = 0; i < chooser->dumps[!side].count && runs_left; i++)
    if (text_equal(pass_at(chooser, !side, i), pass)) {
      found = i;
      runs_left--;
    }
  if (runs_left && pass.length && chooser->dumps[!side].count > 1)
    diagnose(chooser->diagnostics, NU_WARNING, (Position){0},
             "the %s input lacks this run of '%.*s', so its dump %u is compared",
             side == BEFORE ? "second" : "first", TEXT_ARGS(pass), found + 1);
  return found;
}

// In one log, a dump alone is compared with its neighbour.
static void complete_pair(const Chooser *chooser, Id positions[SIDE_COUNT]) {
  bool two_texts = chooser->logs[AFTER].second;
  if (positions[BEFORE] == NO_ID)
    positions[BEFORE] = two_texts ? same_run(chooser, AFTER, positions[AFTER]) : MAX(positions[AFTER], 1) - 1;
  else if (positions[AFTER] == NO_ID)
    positions[AFTER] = two_texts ? same_run(chooser, BEFORE, positions[BEFORE])
                                 : MIN(positions[BEFORE] + 1, last_dump(chooser, AFTER));
}

static bool diagnose_no_neighbour(const Chooser *chooser, const char *where, const char *pass) {
  diagnose(chooser->diagnostics, NU_ERROR, (Position){0},
           "no dump comes %s '%s', so there is nothing to compare it with", where, pass);
  return false;
}

static bool choose_by_pass(const Chooser *chooser, const char *pass, Id positions[SIDE_COUNT]) {
  // A log of -print-before-all has no dump that is named after the pass alone.
  const char *before_pass = format_string(chooser->diagnostics->arena, BEFORE_PASS "%s", pass);
  bool is_before = find_named(chooser, BEFORE, text_of(pass), 0) == NO_ID &&
                   find_named(chooser, BEFORE, text_of(before_pass), 0) != NO_ID;
  Id found = find_pass(chooser, BEFORE, is_before ? before_pass : pass, 0);
  if (found == NO_ID)
    return false;
  is_before = text_starts_with(pass_at(chooser, BEFORE, found), BEFORE_PASS);
  positions[chooser->logs[AFTER].second || is_before ? BEFORE : AFTER] = found;
  complete_pair(chooser, positions);
  return chooser->logs[AFTER].second || positions[BEFORE] != positions[AFTER] ||
         diagnose_no_neighbour(chooser, is_before ? "after" : "before", pass);
}

// Each side defaults to its last dump; in one log, `from` defaults to the dump before `to`.
static bool choose_by_ends(const Chooser *chooser, const char *from, const char *to,
                           Id positions[SIDE_COUNT]) {
  bool one_log = !chooser->logs[AFTER].second;
  Id before = from ? find_pass(chooser, BEFORE, from, 0) : last_dump(chooser, BEFORE);
  Id after = to ? find_pass(chooser, AFTER, to, one_log && from ? before + 1 : 0) : last_dump(chooser, AFTER);
  if (before == NO_ID || after == NO_ID)
    return false;
  if (one_log && !from && after == 0)
    return diagnose_no_neighbour(chooser, "before", to);
  if (!one_log && from && to && text_is(pass_at(chooser, BEFORE, before), to))
    after = same_run(chooser, BEFORE, before);
  positions[BEFORE] = one_log && !from ? after - 1 : before;
  positions[AFTER] = after;
  return true;
}

bool choose_dumps(const Log logs[SIDE_COUNT], const Pairing *pairing, const DumpChoice *choice,
                  Id indexes[SIDE_COUNT], Diagnostics *diagnostics) {
  Chooser chooser = {logs, pairing->dumps, diagnostics};
  Id positions[SIDE_COUNT] = {NO_ID, NO_ID};
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (choice->indexes[side] != NO_ID)
      positions[side] = ids_lower_bound(pairing->dumps[side], choice->indexes[side]);
  if (positions[BEFORE] != NO_ID || positions[AFTER] != NO_ID)
    complete_pair(&chooser, positions);
  else if (!(choice->pass ? choose_by_pass(&chooser, choice->pass, positions)
                          : choose_by_ends(&chooser, choice->from, choice->to, positions)))
    return false;
  for (Side side = 0; side < SIDE_COUNT; side++)
    indexes[side] = pairing->dumps[side].items[positions[side]];
  return true;
}
