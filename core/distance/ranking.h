// What is live at a row, furthest first.
#ifndef NEXTUSE_DISTANCE_RANKING_H
#define NEXTUSE_DISTANCE_RANKING_H

#include "distance/model.h"
#include "flow/live_cursor.h"

typedef struct {
  NextUse next_use; // Its `lanes` are the register's live lanes.
  Id reg;
  uint32_t tie_rank;
  uint32_t size; // 0 unless the filter asks for `by_size`.
} Ranked;

// All zeros keeps everything.
typedef struct {
  unsigned skipped_banks; // A bit for each Bank.
  const Ids *registers;   // Only these, when given.
  uint32_t limit;         // Only the furthest so many, when not 0.
  bool by_size;           // The widest first, and only then the furthest.
} RankingFilter;

typedef struct {
  ARRAY(Ranked) list;      // Those without a distance come last.
  uint32_t matching_count; // Before the limit.
  LiveCursor live;
  Model *model;
  Arena *arena;
} Ranking;

// Negative when the Ranked `a` is listed before `b`.
int compare_ranked(const void *a, const void *b);

Ranking ranking_new(Arena *arena, Model *model);
// Fills `list` for the row.
void rank_row(Ranking *ranking, Id row, RankingFilter filter);

#endif
