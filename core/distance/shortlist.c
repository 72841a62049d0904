// Down a block, distances either fall all alike or are fixed, so each sort keeps its order in a heap. A
// register that changes is entered again, and its old entry is dropped when it comes to the top.
#include "distance/shortlist.h"

typedef struct {
  Ranked ranked; // A distance that falls is kept as it would have been at the first row.
  uint32_t version;
} Entry;

typedef ARRAY(Entry) Entries;

struct Shortlist {
  Ranking ranking;
  uint32_t limit;
  Id row;
  Entries falling, fixed; // Heaps, with the furthest on top.
  int64_t fallen;         // Since the first row of the heaps.
  bool may_wrap;      // A distance is so large that it may wrap round, and so leave its place in the order.
  uint32_t *versions; // For each register, that of its valid entry.
  IdArray changed, candidates;
  Entries taken;
};

Shortlist *shortlist_new(Arena *arena, Model *model, uint32_t limit) {
  Shortlist *shortlist = NEW(arena, Shortlist);
  *shortlist = (Shortlist){ranking_new(arena, model), limit, NO_ID,
                           .versions = NEW_ARRAY(arena, uint32_t, model->flow->function->registers.count)};
  return shortlist;
}

static bool is_before(const Entry *a, const Entry *b) {
  return compare_ranked(&a->ranked, &b->ranked) < 0;
}

static void push_entry(Arena *arena, Entries *heap, Entry added) {
  uint32_t at = heap->count;
  PUSH(arena, *heap, added);
  for (; at > 0 && is_before(&added, &heap->items[(at - 1) / 2]); at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = added;
}

static Entry pop_entry(Entries *heap) {
  Entry top = heap->items[0], moved = POP(*heap);
  uint32_t at = 0;
  for (uint32_t child = 1; child < heap->count; at = child, child = at * 2 + 1) {
    child += child + 1 < heap->count && is_before(&heap->items[child + 1], &heap->items[child]);
    if (!is_before(&heap->items[child], &moved))
      break;
    heap->items[at] = heap->items[child];
  }
  heap->items[at] = moved;
  return top;
}

static void enter(Shortlist *shortlist, Id reg) {
  Model *model = shortlist->ranking.model;
  uint32_t version = ++shortlist->versions[reg];
  if (!shortlist->ranking.live.lanes[reg])
    return;
  Ranked ranked = {model_next_use(model, shortlist->row, reg), reg,
                   model->queries->tie_rank(model, shortlist->row, reg)};
  NextUse *use = &ranked.next_use;
  shortlist->may_wrap |= !use->is_fixed && (use->distance > INT64_MAX / 2 || use->distance < INT64_MIN / 2);
  bool falls = !use->is_fixed && !use->reason && !shortlist->may_wrap;
  use->distance += falls ? shortlist->fallen : 0;
  push_entry(shortlist->ranking.arena, falls ? &shortlist->falling : &shortlist->fixed,
             (Entry){ranked, version});
}

// Brings the heaps to the row.
static void move_to(Shortlist *shortlist, Id row) {
  Ranking *ranking = &shortlist->ranking;
  Model *model = ranking->model;
  const Rows *rows = &model->flow->rows;
  bool follows = row > rows->block_starts[rows->list.items[row].block] && row - 1 == shortlist->row;
  shortlist->row = row;
  live_cursor_seek(&ranking->live, row);
  if (!follows || shortlist->may_wrap) {
    shortlist->falling.count = shortlist->fixed.count = 0;
    shortlist->fallen = 0;
    shortlist->may_wrap = false;
    for (uint32_t i = 0; i < ranking->live.count; i++)
      enter(shortlist, ranking->live.registers[i]);
    return;
  }
  shortlist->changed.count = 0;
  shortlist->fallen += model->queries->step(model, row, ranking->arena, &shortlist->changed);
  const Row *passed = &rows->list.items[row - 1];
  for (uint32_t i = 0; i < passed->access_count; i++)
    enter(shortlist, rows->accesses.items[passed->first_access + i].reg);
  for (uint32_t i = 0; i < shortlist->changed.count; i++)
    enter(shortlist, shortlist->changed.items[i]);
}

static void add_candidates(Shortlist *shortlist, Entries *heap) {
  Arena *arena = shortlist->ranking.arena;
  while (heap->count && shortlist->taken.count < shortlist->limit) {
    Entry entry = pop_entry(heap);
    if (entry.version == shortlist->versions[entry.ranked.reg])
      PUSH(arena, shortlist->taken, entry);
  }
  while (shortlist->taken.count) {
    PUSH(arena, shortlist->candidates, LAST(shortlist->taken).ranked.reg);
    push_entry(arena, heap, POP(shortlist->taken));
  }
}

const Ranking *rank_furthest(Shortlist *shortlist, Id row) {
  Ranking *ranking = &shortlist->ranking;
  move_to(shortlist, row);
  shortlist->candidates.count = 0;
  add_candidates(shortlist, &shortlist->falling);
  add_candidates(shortlist, &shortlist->fixed);
  Ids candidates = {shortlist->candidates.items, shortlist->candidates.count};
  rank_row(ranking, row,
           (RankingFilter){.registers = shortlist->may_wrap ? NULL : &candidates, .limit = shortlist->limit});
  ranking->matching_count = ranking->live.count;
  return ranking;
}
