// The order in which the values of a block are given up.
#include "analysis/plan/simulation.h"

// Reads in this block come in the order of their rows. For the rest, the model is asked once, at the
// last row, and only if the block has to choose between values.
static void rank_block_end(Simulation *sim) {
  const Id *starts = sim->flow->rows.block_starts + sim->block;
  sim->ranked_block = sim->block;
  if (starts[0] == starts[1])
    return;
  rank_row(&sim->ranking, starts[1] - 1, (RankingFilter){.skipped_banks = ~(1U << sim->bank)});
  for (uint32_t i = 0; i < sim->ranking.list.count; i++)
    sim->held[sim->ranking.list.items[i].reg].end_rank = sim->ranking.list.count - i;
}

uint64_t farness(Simulation *sim, Id reg) {
  const Held *held = &sim->held[reg];
  if (held->next_row == NO_ID && sim->ranked_block != sim->block)
    rank_block_end(sim);
  uint32_t rank = held->next_row == NO_ID ? held->end_rank : ~sim->flow->rows.mention_rank[reg];
  return (uint64_t)held->next_row << 32 | rank;
}
