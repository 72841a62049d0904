#include "distance/ranking.h"

#include "support/progress.h"

#include <stdlib.h>

Ranking ranking_new(Arena *arena, Model *model) {
  const Flow *flow = model->flow;
  return (Ranking){.live = live_cursor(arena, flow->function, &flow->rows, &flow->liveness),
                   .model = model,
                   .arena = arena};
}

int compare_ranked(const void *a_item, const void *b_item) {
  const Ranked *a = a_item, *b = b_item;
  if (a->size != b->size)
    return a->size > b->size ? -1 : 1;
  if (!a->next_use.reason != !b->next_use.reason)
    return a->next_use.reason ? 1 : -1;
  int order = a->next_use.reason ? 0 : compare_next_uses(&b->next_use, &a->next_use);
  return order ? order : (a->tie_rank > b->tie_rank) - (a->tie_rank < b->tie_rank);
}

static void sort_and_cut(Ranking *ranking, uint32_t limit) {
  if (ranking->list.count > 1)
    qsort(ranking->list.items, ranking->list.count, sizeof(Ranked), compare_ranked);
  if (limit)
    ranking->list.count = MIN(ranking->list.count, limit);
}

void rank_row(Ranking *ranking, Id row, RankingFilter filter) {
  Model *model = ranking->model;
  LiveCursor *live = &ranking->live;
  live_cursor_seek(live, row);
  Ids candidates = filter.registers ? *filter.registers : (Ids){live->registers, live->count};
  ranking->list.count = ranking->matching_count = 0;
  count_steps(ranking->arena, candidates.count);

  // With a limit, the list is cut whenever it has doubled; its last item then bars most newcomers.
  bool was_cut = false;
  for (uint32_t i = 0; i < candidates.count; i++) {
    Id reg = candidates.items[i];
    if (!live->lanes[reg] || filter.skipped_banks >> model->flow->function->registers.items[reg].bank & 1)
      continue;
    ranking->matching_count++;
    Ranked item = {model_next_use(model, row, reg), reg, model->queries->tie_rank(model, row, reg)};
    if (filter.by_size)
      item.size = register_weight(&model->flow->function->registers.items[reg], live->lanes[reg]);
    if (was_cut && compare_ranked(&item, &ranking->list.items[filter.limit - 1]) > 0)
      continue;
    PUSH(ranking->arena, ranking->list, item);
    if (filter.limit && ranking->list.count / 2 >= filter.limit) {
      sort_and_cut(ranking, filter.limit);
      was_cut = true;
    }
  }
  sort_and_cut(ranking, filter.limit);
}
