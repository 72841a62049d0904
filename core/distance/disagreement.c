#include "distance/disagreement.h"

#include "distance/shortlist.h"
#include "support/progress.h"

typedef struct {
  Shortlist *of_model[MODEL_COUNT];
} Shortlists;

static const Disagreement NONE = {NO_ID};

static Shortlists shortlists_new(Arena *arena, Model *const models[MODEL_COUNT]) {
  Shortlists lists;
  for (ModelKind kind = 0; kind < MODEL_COUNT; kind++)
    lists.of_model[kind] = shortlist_new(arena, models[kind], 1);
  return lists;
}

static Disagreement disagreement_at(const Shortlists *lists, Id row) {
  Disagreement found = NONE;
  for (ModelKind kind = 0; kind < MODEL_COUNT; kind++) {
    const Ranking *ranking = rank_furthest(lists->of_model[kind], row);
    bool has_one = ranking->list.count && !ranking->list.items[0].next_use.reason;
    found.furthest[kind] = has_one ? ranking->list.items[0].reg : NO_ID;
    if (found.furthest[kind] != found.furthest[0])
      found.row = row;
  }
  return found;
}

Disagreement disagreement_from(Arena *arena, Model *const models[MODEL_COUNT], Id first) {
  uint32_t row_count = models[0]->flow->rows.list.count;
  Shortlists lists = shortlists_new(arena, models);
  Disagreement found = NONE;
  for (Id row = first; row < row_count && found.row == NO_ID; row++) {
    progress_to(arena, PHASE_WRITING, row, row_count);
    found = disagreement_at(&lists, row);
  }
  return found;
}

// The models are quick only down a block, so each block is gone through forwards.
Disagreement disagreement_before(Arena *arena, Model *const models[MODEL_COUNT], Id end) {
  const Rows *rows = &models[0]->flow->rows;
  Shortlists lists = shortlists_new(arena, models);
  Disagreement last = NONE;
  for (uint32_t rows_done = 0; end > 0 && end <= rows->list.count && last.row == NO_ID;) {
    Id first = rows->block_starts[rows->list.items[end - 1].block];
    for (Id row = first; row < end; row++) {
      progress_to(arena, PHASE_WRITING, rows_done++, rows->list.count);
      Disagreement found = disagreement_at(&lists, row);
      last = found.row == NO_ID ? last : found;
    }
    end = first;
  }
  return last;
}
